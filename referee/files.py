"""Checks and look-ups for the files that the referee opens."""

import os
from functools import cache
from pathlib import Path

from referee.errors import BadInputError

PACKAGE = Path(__file__).parent


def require_file(path: Path) -> None:
    if path.is_dir():
        raise BadInputError(f"{path}: is a folder, not a file")
    if not path.is_file():
        raise BadInputError(f"{path}: no such file")
    if not os.access(path, os.R_OK):
        raise BadInputError(f"{path}: no permission to read it")
    if path.stat().st_size == 0:
        raise BadInputError(f"{path}: the file is empty")


def shipped(folder: str) -> Path:
    """A data folder: inside the package in a wheel, beside it in a checkout."""
    inside = PACKAGE / "data" / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def eight_bit(model: Path) -> Path:
    return model.with_stem(f"{model.stem}-8bit")


def model_file(name: str, quick: bool = False) -> Path:
    """With `quick`, its 8-bit twin, if it has one."""
    return _model_file(name, quick, os.environ.get("REFEREE_MODELS"))


@cache
def _model_file(name: str, quick: bool, folder: str | None) -> Path:
    """A user's own models must include the finder and the reader. The others may be ours."""
    path = Path(folder or "", f"{name}.onnx")
    if not (folder and (path.exists() or name in ("finder", "reader"))):
        path = shipped("models") / path.name
    return eight_bit(path) if quick and eight_bit(path).exists() else path
