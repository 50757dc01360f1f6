"""A request that doesn't fit its route, explained in the words that the pages use.

The validator's own wording is never passed on, so a new field or limit reads plainly too.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from referee.game.names import LONGEST_NAME

Location = Sequence[int | str]
Words = TypeVar("Words")

# A key is the end of a field's path. Each * is a place in a list, or a name, and fills one {}.
SUBJECTS = {
    "target": "the target",
    "rules.hands": "the number of hands",
    "body.hands.*.*": "{1}'s points in hand {0}",
    "totals.*": "{}'s total",
    "points": "the points",
    "reason": "the reason",
    "date": "the date",
    "query.from": "the first day",
    "query.to": "the last day",
    "group": "the name of a group",
    "handicap": "a handicap",
    "handicaps.*": "a handicap",
    "bonus": "the caller's bonus",
    "penalty": "the penalty",
    "king_bonus": "the bonus for a king",
    "nertz_size": "the size of a Nertz pile",
    "roster": "the list of players",
    "player": "a name",
    "partner": "a partner's name",
    "relabelled.*": "a name",
    "name": "a name",
    "center": "the count of center cards",
    "nertz_left": "the count of Nertz cards",
    "left": "the count of Nertz cards",
    "kings": "the count of kings",
    "forfeit": "the number of points off",
    "stop.t": "the time of the call",
    "body.start": "the start of a clip",
    "body.stop": "the end of a clip",
    "budget_gb": "the budget",
    "address": "the address",
    "code": "the code",
    "path.match": "the number of a match",
    "path.hand": "the number of a hand",
    "path.person": "the number of a player",
    "path.table": "the number of a table",
    "query.table": "the number of a table",
}
ZONES = {
    "body.center": "the center",
    "table.center": "the center",
    "seats.*.area": "seat {}'s layout",
    "seats.*.nertz": "seat {}'s Nertz zone",
}
LISTS = {  # what holds each, and what it holds
    "roster": ("a match", "player"),
    "body.tables": ("a night", "table"),
    "body.tables.*": ("table {}", "player"),
    "body.hands": ("a match from paper", "hand"),
    "counts": ("a hand", "player"),
    "seats": ("a table", "seat"),
} | {path: (zone, "corner") for path, zone in ZONES.items()}
# By the validator's kind of error, or else by that kind's first word.
FAULTS = {
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "can be at most {le:,}",
    "int": "must be a whole number",
    "int_parsing_size": "is too large",
    "float": "must be a number",
    "finite": "must be a number",
    "bool": "must be true or false",
    "date": "must be a day of the calendar, such as 2026-03-14",
    "string_type": "must be text",
    "string_unicode": "has a character that can't be stored",
    "string_too_short": "can't be empty",
    "string_too_long": "can have at most {max_length:,} characters",
    "list": "must be a list",
    "tuple": "must be a list",
    "dict": "must be a JSON object",
    "model": "must be a JSON object",
    "enum": "must be {expected}",
    "literal": "must be {expected}",
    "union_tag_invalid": "must have one of these as its {discriminator}: {expected_tags}",
    "union_tag_not_found": "has no {discriminator}",
    "missing": "is missing",
    "extra_forbidden": "is not a field of this request",
}
UNFIT = "has a value that can't be used"


def refusal(error: Mapping[str, Any]) -> str:
    """What no page can send is named by its field, for the program that sent it."""
    kind, where = error["type"], error["loc"]
    limits = {key: _whole(value) for key, value in error.get("ctx", {}).items()}
    if kind == "json_invalid":
        return "the request is not valid JSON"
    if kind in ("too_long", "too_short"):
        return _miscounted(where, limits)
    if kind == "extra_forbidden":
        return f"{_field(where)} {FAULTS[kind]}"
    zone, subject = _words(ZONES, where), _words(SUBJECTS, where)
    named = found[0].format(*found[1]) if (found := zone or subject) else _field(where)
    if kind == "value_error":  # ours speak for themselves, but for a zone's, which are a file's
        if zone:
            return f"{named} encloses nothing; move its corners apart"
        ours = str(limits["error"])
        return f"{named} {ours}" if ours.startswith("should ") else ours
    fault = FAULTS.get(kind) or FAULTS.get(kind.partition("_")[0], UNFIT)
    return f"{named} {fault.format(**limits)}"


def _miscounted(where: Location, limits: Mapping[str, Any]) -> str:
    holder, entry = _field(where), "item"
    if found := _words(LISTS, where):
        (holder, entry), filling = found
        holder = holder.format(*filling)
    count = limits.get("max_length", limits.get("min_length"))
    bound = "can have at most" if "max_length" in limits else "needs at least"
    return f"{holder} {bound} {count:,} {entry}{'' if count == 1 else 's'}"


def _words(known: Mapping[str, Words], where: Location) -> tuple[Words, list[int | str]] | None:
    """The longest path wins, since a player may be named "date"."""
    for path in sorted(known, key=lambda path: -path.count(".")):
        steps = path.split(".")
        pairs = list(zip(steps, where[-len(steps) :], strict=False))
        if len(pairs) == len(steps) and all(step in ("*", part) for step, part in pairs):
            return known[path], [_shown(part) for step, part in pairs if step == "*"]
    return None


def _shown(part: int | str) -> int | str:
    return part + 1 if isinstance(part, int) else part[: 2 * LONGEST_NAME + len(" & ")]


def _field(where: Location) -> str:
    parts = [f"#{part}" if isinstance(part, int) else part for part in map(_shown, where[1:])]
    return f"'{' '.join(parts)}'" if parts else "the request"


def _whole(limit: object) -> object:
    return int(limit) if isinstance(limit, float) and limit.is_integer() else limit
