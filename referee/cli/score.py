"""`referee score`."""

import re
from collections.abc import Iterator
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError
from referee.game.documents import scores_document
from referee.game.scoring import (
    Count,
    score_counts,
)

NUMBER = r"\s*(-?\d{1,6})\s*"
TYPED_COUNT = re.compile(f"(.+)={NUMBER}/{NUMBER}(?:/{NUMBER})?")
BETWEEN_COUNTS = re.compile(r"(?<=\d)\s*[,;\n\uff0c\uff1b\u3001][,;\s]*")
COUNT_IN_NAME = re.compile(r"\d\s*/\s*\d+\W|=\s*\d+\s*/\s*\d|.=\s*\d\S*[,;\s\uff0c\uff1b\u3001]")


def score(
    counts: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME=CENTER/LEFT...", help="Such as Ana=15/0. Add /KINGS for a king bonus."
        ),
    ],
    caller: options.Caller = None,
    bonus: options.Bonus = None,
    penalty: options.Penalty = None,
    rules: options.Rules = None,
    as_json: options.Json = False,
) -> None:
    """Score counts that you type."""
    house = options.house_rules(rules, bonus, penalty)
    scores = score_counts([count for text in counts for count in _parsed(text)], house, caller)
    if not house.king_bonus and any(s.count.kings for s in scores):
        output.warn("kings earn nothing, since no --rules file sets a king_bonus")
    if house.bonus and caller is None:
        output.warn("nobody gets the bonus, since no --caller was named")
    if as_json:
        output.print_json(scores_document(scores))
    else:
        output.print_scores(scores)


def _parsed(text: str) -> Iterator[Count]:
    """One count, or a list of them with commas."""
    start = 0
    for gap in (*BETWEEN_COUNTS.finditer(text), None):
        end, after = gap.span() if gap else (len(text), len(text))
        match = TYPED_COUNT.fullmatch(text, start, end)
        if match and not COUNT_IN_NAME.search(match[1]):
            name, center, left, kings = match.groups("0")
            yield Count(name.lstrip(",; ").strip(), int(center), int(left), int(kings))
            start = after
    if start < len(text) or not text:
        raise BadInputError(
            f"{text[start:]!r} is not a count; write NAME=CENTER/LEFT for each player, "
            "such as Ana=15/0 Ben=3/2"
        )
