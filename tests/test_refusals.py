"""A request that doesn't fit its route is refused in a plain sentence, whatever the limit."""

from typing import get_args

import pytest
from pydantic_core import ErrorType

from referee.web.refusals import refusal

TWO = [{"player": "Fox"}, {"player": "Owl"}]
THIRTEEN = [{"player": f"Bird {n}"} for n in range(13)]
SQUARE, DOT = [[0, 0], [50, 0], [50, 50], [0, 50]], [[5, 5]] * 4
COUNT = {"kind": "recount", "player": "Fox", "center": 3, "nertz_left": 0}


def paper(**changed):
    return "POST /matches/paper", {"date": "2020-01-01", "roster": TWO} | changed


def zones(center=SQUARE, nertz=SQUARE):
    seats = [{"name": "Fox", "area": SQUARE, "nertz": nertz}]
    return "PUT /table", {"format": 1, "image_size": [99, 99], "center": center, "seats": seats}


def rules(**changed):
    return "POST /matches", {"roster": TWO, "rules": changed}


A_DAY = "must be a day of the calendar, such as 2026-03-14"
REFUSED = {
    "a match can have at most 12 players": ("POST /matches", {"roster": THIRTEEN}),
    "a match needs at least 1 player": ("POST /matches", {"roster": []}),
    "table 2 can have at most 12 players": ("POST /tables", {"tables": [TWO, THIRTEEN]}),
    "a night can have at most 50 tables": ("POST /tables", {"tables": [TWO] * 51}),
    "a night needs at least 1 table": ("POST /tables", {"tables": []}),
    "a match from paper can have at most 200 hands": paper(hands=[{"Fox": 1}] * 201),
    "date's points in hand 2 must be a whole number": paper(hands=[{}, {"date": 1.5}]),
    "{0}'s total can be at most 1,000,000": paper(totals={"{0}": 10**7}),
    "Fox's total is too large": paper(totals={"Fox": 1e30}),
    f"the date {A_DAY}": paper(date="20266-01-01"),
    f"the first day {A_DAY}": ("GET /ladder?from=2026-02-30", None),
    "the name of a group can have at most 40 characters": paper(group="x" * 41),
    "a name can have at most 40 characters": ("POST /people", {"name": "x" * 41}),
    "a name can't be empty": ("POST /presets", {"name": " ", "rules": {}}),
    "the number of hands can be at most 1,000": rules(hands=1001),
    "the penalty must be a whole number": rules(penalty=None),
    "the penalty should be a number, not true or false": rules(penalty=True),
    "a handicap can be at most 48": ("PATCH /people/1", {"handicap": 49}),
    "a hand can have at most 12 players": ("POST /hands", {"counts": [COUNT] * 13}),
    "the count of center cards can be at most 52": (
        "POST /hands/1/decisions",
        [{"kind": "center", "player": "Fox", "center": 53}],
    ),
    "the count of Nertz cards must be at least 0": (
        "POST /hands/1/decisions",
        [{"kind": "nertz", "player": "Fox", "left": -1}],
    ),
    "a table can have at most 12 seats": ("PUT /hands/1/seats", {"seats": ["Fox"] * 13}),
    "the center encloses nothing; move its corners apart": zones(center=DOT),
    "seat 1's Nertz zone encloses nothing; move its corners apart": zones(nertz=DOT),
    "the budget must be at least 0": ("PATCH /settings", {"budget_gb": -1}),
    "the number of a match must be a whole number": ("GET /matches/last", None),
    "'hours' must be more than 0": ("DELETE /footage?hours=0", None),
    "'rules date' is not a field of this request": rules(date=1),
    "'rules take_back' must be 'allowed' or 'foul'": rules(take_back="never"),
    "the request is missing": ("POST /matches", None),
}


def test_each_kind_of_refusal_is_a_plain_sentence(host):
    for words, (route, body) in REFUSED.items():
        answer = host.request(*route.split(), json=body)
        assert (answer.status_code, answer.json()["detail"]) == (422, words)


@pytest.mark.parametrize("where", [("body",), ("body", "roster"), ("body", "new", 0, "field")])
def test_no_limit_that_a_route_may_gain_is_told_in_the_validators_words(where):
    limits = dict.fromkeys(("gt", "ge", "lt", "le", "max_length"), 8)
    limits |= dict.fromkeys(("expected", "expected_tags", "discriminator", "error"), "ours")
    for kind in get_args(ErrorType):
        words = refusal({"type": kind, "loc": where, "msg": "Its own words", "ctx": limits})
        assert words and "own words" not in words and "{" not in words
