"""Checks and look-ups for the files that the referee opens."""

import os
from functools import cache
from pathlib import Path

from referee.errors import BadInputError

PACKAGE = Path(__file__).parent
MODELS = ("finder", "reader", "spotter", "corner", "edger", "people")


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


def model_file(name: str) -> Path:
    return _model_file(name, os.environ.get("REFEREE_MODELS"))


@cache
def _model_file(name: str, folder: str | None) -> Path:
    """A user's own models must include the finder and the reader. The others may be ours."""
    own = Path(folder, f"{name}.onnx") if folder else None
    if own and (own.exists() or name in ("finder", "reader")):
        return own
    return shipped("models") / f"{name}.onnx"
