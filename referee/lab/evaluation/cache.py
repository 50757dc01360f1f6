"""Films and observations kept on disk, each until the code or the models that made it change."""

import ast
import gzip
import hashlib
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from referee.files import PACKAGE, model_file
from referee.lab.unfilmed.vantage import Watched

PLAY_SOURCES = ("lab/simulation", "table/geometry.py", "game/cards.py", "game/rules.py")
NOT_IN_PLAY = ("ideal.py", "scenes.py", "busy_scenes.py", "labels.py", "shoot.py", "film/flat.py")
FILM_SOURCES = (*PLAY_SOURCES, "capture/writer.py")
OBSERVING_MODELS = (
    "finder",
    "reader",
    "spotter",
    "corner",
    "tracer",
    "ribbon",
    "likeness",
    "people",
)
OBSERVATION_LIBRARIES = ("av", "numpy", "onnxruntime", "opencv-python-headless")
OBSERVATION_SOURCES = (
    *(*PLAY_SOURCES, "vision", "capture", "table", "lab/unfilmed/vantage.py"),
    *("lab/evaluation/watching.py", "lab/evaluation/variants.py"),
    *("pipeline/calibrate.py", "pipeline/setup.py", "pipeline/watch.py"),
)
UNFILMED_SOURCES = (*PLAY_SOURCES, "lab/unfilmed", "table", "pipeline/calibrate.py")


@dataclass(frozen=True)
class Cache:
    folder: Path

    def film(self, seed: int, make: Callable[[Path], None]) -> Path:
        return self._kept(seed, _code(FILM_SOURCES), ".mp4", make)

    def filmed(self, seed: int, variant: str, make: Callable[[], Watched | None]) -> Watched | None:
        models = [model_file(name).read_bytes() for name in OBSERVING_MODELS]
        models.append(model_file("ribbon").with_suffix(".json").read_bytes())
        libraries = [version(name).encode() for name in OBSERVATION_LIBRARIES]
        return self._watched(
            seed, [*_code(OBSERVATION_SOURCES), *models, *libraries], variant, make
        )

    def unfilmed(
        self, seed: int, noise: Path, make: Callable[[], Watched | None]
    ) -> Watched | None:
        return self._watched(seed, [*_code(UNFILMED_SOURCES), noise.read_bytes()], "unfilmed", make)

    def _watched(
        self, seed: int, makers: list[bytes], kind: str, make: Callable[[], Watched | None]
    ) -> Watched | None:
        def write(path: Path) -> None:
            path.write_bytes(gzip.compress(pickle.dumps(make()), compresslevel=1))

        path = self._kept(seed, makers, f".{kind}.observations", write)
        watched: Watched | None = pickle.loads(gzip.decompress(path.read_bytes()))
        return watched

    def _kept(
        self, seed: int, makers: Iterable[bytes], suffix: str, make: Callable[[Path], None]
    ) -> Path:
        digest = hashlib.sha256(b"\0".join(makers)).hexdigest()[:12]
        path = self.folder / f"hand-{seed}-{digest}{suffix}"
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
    paths = [PACKAGE / source for source in sources]
    files = [f for path in paths for f in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    unused = [PACKAGE / "lab" / "simulation" / name for name in NOT_IN_PLAY]
    return [_meaning(file) for file in files if file not in unused]


def _meaning(file: Path) -> bytes:
    """The code alone, so that a comment, a docstring or a change of layout costs no new film."""
    tree = ast.parse(file.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree).encode()
