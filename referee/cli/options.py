"""Options that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_cache_path
from pydantic import ValidationError

from referee.errors import BadInputError
from referee.game.indices import Language
from referee.game.rules import HouseRules
from referee.table.toml_files import explained, read_rules

Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on stdout.")]
Bonus = Annotated[int | None, typer.Option(help="Points for the caller (0 unless set).")]
Penalty = Annotated[int | None, typer.Option(help="Points off per Nertz card (2 unless set).")]
Rules = Annotated[Path | None, typer.Option(metavar="FILE", help="A house rules file.")]
Caller = Annotated[str | None, typer.Option(metavar="NAME", help="Who called.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Data = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Where scores and recordings are kept.")
]
Indices = Annotated[
    Language | None,
    typer.Option(
        case_sensitive=False, help="The language of the court cards' letters; only V needs it."
    ),
]
Cache = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Where films and observations are kept.")
]
Unfilmed = Annotated[
    bool, typer.Option("--unfilmed", help="Hands with no film, whose faults are drawn at random.")
]
Jobs = Annotated[int, typer.Option(min=1, max=64, help="Processes to use.")]


def house_rules(file: Path | None, bonus: int | None, penalty: int | None) -> HouseRules:
    """Flags outrank the file."""
    rules = read_rules(file) if file else HouseRules()
    flags = {
        key: value for key, value in (("bonus", bonus), ("penalty", penalty)) if value is not None
    }
    try:
        return HouseRules.model_validate(rules.model_dump() | flags)
    except ValidationError as error:
        raise BadInputError(explained(error, HouseRules)) from None


def seconds(text: str) -> float:
    """Also reads a time as reports and video players show it."""
    if shown := re.fullmatch(r"(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?)", text.strip()):
        hours, minutes, rest = (float(part or 0) for part in shown.groups())
        return 3600 * hours + 60 * minutes + rest
    try:
        return float(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a time such as 74.5 or 1:14.5") from None


def cache_folder(named: Path | None) -> Path:
    folder = named or user_cache_path("nertz-referee", appauthor=False)
    make_folder(folder)
    return folder


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"{folder}: can't be used as a folder: {error.strerror}") from None


def writable(file: Path) -> Path:
    """For the result of a long run, which must not find out at its end."""
    if file.is_dir():
        raise BadInputError(f"{file}: is a folder, not a file")
    make_folder(file.parent)
    return file


def unused_photo(folder: Path, stem: str) -> Path:
    """Never an existing file, which might be the photo that is being read."""
    path, number = folder / f"{stem}.jpg", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.jpg"
    return path
