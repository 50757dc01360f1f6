"""A request that doesn't fit its route, explained in the words that the pages use."""

from collections.abc import Mapping
from typing import Any

from referee.table.toml_files import described

FIELDS = {
    "target": "the target",
    "hands": "the number of hands",
    "points": "the points",
    "reason": "the reason",
    "date": "the date",
    "group": "the name of a group",
    "handicap": "a handicap",
    "bonus": "the caller's bonus",
    "penalty": "the penalty",
    "king_bonus": "the bonus for a king",
    "nertz_size": "the size of a Nertz pile",
    "handicaps": "a handicap",
    "roster": "the list of players",
    "player": "a name",
    "partner": "a partner's name",
    "relabelled": "a name",
    "name": "a name",
    "center": "the count of center cards",
    "nertz_left": "the count of Nertz cards",
    "kings": "the count of kings",
    "forfeit": "the number of points off",
    "budget_gb": "the budget",
    "address": "the address",
}
LIMITS = {
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "can be at most {le:,}",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_parsing_size": "is too large",
    "int_from_float": "must be a whole number",
    "float_type": "must be a number",
    "string_too_short": "can't be empty",
    "string_too_long": "can have at most {max_length} characters",
    "too_long": "can have at most {max_length} entries",
    "missing": "is missing",
}


def refusal(error: Mapping[str, Any]) -> str:
    """What no page can send is named by its field, for the program that sent it."""
    if error["type"] == "value_error":  # ours speak for themselves
        return described((), error["msg"])
    where = error["loc"][1:]
    named = where[-2:-1] if where[-2:-1] in (("handicaps",), ("relabelled",)) else where[-1:]
    is_zone = where == ("center",)
    if named and named[0] in FIELDS and error["type"] in LIMITS and not is_zone:
        limits = {key: _whole(value) for key, value in error.get("ctx", {}).items()}
        return f"{FIELDS[named[0]]} {LIMITS[error['type']].format(**limits)}"
    return described(where, error["msg"])


def _whole(limit: object) -> object:
    return int(limit) if isinstance(limit, float) and limit.is_integer() else limit
