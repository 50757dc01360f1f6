"""Films and sightings kept on disk, each until the code or the models that made it change."""

import ast
import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from filelock import FileLock

from referee.files import PACKAGE, models_folder

FILM_SOURCES = (
    *("lab/simulation", "lab/evaluation/trials.py", "capture/writer.py"),
    *("table/geometry.py", "game/cards.py", "game/rules.py"),
)
SIGHTING_SOURCES = (
    *("vision", "capture", "table", "lab/evaluation/watching.py"),
    *("pipeline/calibrate.py", "pipeline/setup.py", "pipeline/watch.py"),
)


@dataclass(frozen=True)
class Cache:
    folder: Path

    def film(self, seed: int, make: Callable[[Path], None]) -> Path:
        return self._kept(seed, _digest(_code(FILM_SOURCES)), ".mp4", make)

    def sightings(self, seed: int, make: Callable[[Path], None]) -> Path:
        models = [path.read_bytes() for path in sorted(models_folder().glob("*.onnx"))]
        version = _digest([*_code(FILM_SOURCES + SIGHTING_SOURCES), *models])
        return self._kept(seed, version, ".sightings", make)

    def _kept(self, seed: int, version: str, suffix: str, make: Callable[[Path], None]) -> Path:
        path = self.folder / f"hand-{seed}-{version}{suffix}"
        with FileLock(self.folder / f"hand-{seed}{suffix}.lock"):
            if not path.exists():
                unfinished = self.folder / f"hand-{seed}{suffix}.part"
                make(unfinished)
                for outdated in self.folder.glob(f"hand-{seed}-{'[0-9a-f]' * 12}{suffix}"):
                    outdated.unlink()
                unfinished.replace(path)
        return path


@cache
def _code(sources: tuple[str, ...]) -> list[bytes]:
    """As parsed, so that a comment or a change of layout costs no new film."""
    paths = [PACKAGE / source for source in sources]
    files = [f for path in paths for f in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    return [ast.unparse(ast.parse(file.read_bytes())).encode() for file in files]


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]
