"""TOML files as people save them, checked against a model, with errors that name the field."""

import difflib
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from bs4.dammit import UnicodeDammit
from pydantic import AfterValidator, BaseModel, ValidationError

from referee.errors import BadInputError
from referee.files import require_file
from referee.game.rules import HouseRules

M = TypeVar("M", bound=BaseModel)
LARGEST_BYTES = 1_000_000
CURLY_QUOTES = str.maketrans("\u201c\u201d\u00a0", '"" ')
KEYED_BY_NAME = ("handicaps",)


def _known_format(number: int) -> int:
    if number != 1:
        raise ValueError(f"this referee reads format 1, not {number}; a newer release may read it")
    return number


FormatOne = Annotated[int, AfterValidator(_known_format)]


class _RulesFile(HouseRules):
    format: FormatOne = 1


def read_rules(path: Path) -> HouseRules:
    return HouseRules(**read_toml(path, _RulesFile).model_dump(exclude={"format"}))


def read_toml(path: Path, model: type[M]) -> M:
    require_file(path)
    if path.stat().st_size > LARGEST_BYTES:
        raise BadInputError(f"{path}: too large to be a settings file")
    saved = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = (saved.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")
    try:
        return model.model_validate(_plain_keys(_parsed(text)))
    except ValidationError as error:
        raise BadInputError(f"{path}: {explained(error, model)}") from None
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"{path}: not valid TOML: {error}") from None


def explained(error: ValidationError, model: type[BaseModel]) -> str:
    # A misspelt key also shows as a missing one, and the misspelling is the cause.
    problem = min(error.errors(), key=lambda e: e["type"] != "extra_forbidden")
    where = _where(problem["loc"])
    if problem["type"] == "extra_forbidden":
        schema = model.model_json_schema()
        known = [
            k for s in (schema, *schema.get("$defs", {}).values()) for k in s.get("properties", ())
        ]
        near = difflib.get_close_matches(str(problem["loc"][-1]), known, 1, 0.5)
        return f"unknown key '{where}'" + (f"; did you mean '{near[0]}'?" if near else "")
    if problem["type"] == "missing":
        return f"'{where}' is missing"
    return described(problem["loc"], problem["msg"])


def described(location: Sequence[int | str], message: str) -> str:
    if (plain := message.removeprefix("Value error, ")) == message:
        plain = message[0].lower() + message[1:]
    return f"'{_where(location)}': {plain}" if location else plain


def _where(location: Sequence[int | str]) -> str:
    return " ".join(f"#{part + 1}" if isinstance(part, int) else part for part in location)


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:  # word processors curl the quotes as they are typed
        return tomllib.loads(text.translate(CURLY_QUOTES))


def _plain_keys(value: object) -> object:
    if isinstance(value, list):
        return [_plain_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    plain = {}
    for spelled, item in value.items():
        key = spelled.strip().lower().replace("-", "_").replace(" ", "_")
        if key in plain:
            raise ValueError(f"the key '{key}' is given twice")
        plain[key] = item if key in KEYED_BY_NAME else _plain_keys(item)
    return plain
