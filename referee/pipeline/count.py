"""Scores from photos of the spread alone."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from referee.capture.frames import Still
from referee.capture.photos import read_photo
from referee.errors import BadInputError
from referee.game.events import Spread
from referee.game.rules import HouseRules
from referee.game.scoring import Count, Score, check_caller, impossibility, score
from referee.pipeline.setup import find_view
from referee.table.table_file import TableFile
from referee.tracking.count import count_photos
from referee.vision.backs import Back
from referee.vision.observer import survey_photo
from referee.vision.view import View


def count_spread(photos: Sequence[Path], table: TableFile, backs: Sequence[Back]) -> Spread:
    """The photos are all from the table file's camera position, though of any resolution."""
    views: dict[tuple[int, int], View] = {}
    surveys = []
    for path in photos:
        still = Still(0, read_photo(path))
        view = views.get(still.size) or find_view(table, [still])
        if view is None:
            raise BadInputError(f"{path}: no whole card shows, so the table's scale is unknown")
        views[still.size] = view
        surveys.append((survey_photo(still, view, backs), view.table))
    return count_photos(surveys)


def score_spread(spread: Spread, rules: HouseRules, caller: str | None) -> list[Score]:
    """With no `caller` named, it is whoever alone has no Nertz cards left."""
    emptied = [tally.player for tally in spread.tallies if tally.nertz_left == 0]
    assumed = caller or (emptied[0] if len(emptied) == 1 else None)
    scores = []
    for tally in spread.tallies:
        count = Count(tally.player, tally.center, tally.nertz_left)
        if tally.player == caller:
            check_caller(count)
        doubts = [tally.center_doubt, tally.nertz_doubt, impossibility(count, rules)]
        if tally.player in emptied and tally.player != assumed:
            doubts.append("no Nertz pile shows; slide it out in its zone, or name the caller")
        if rules.king_bonus and tally.center:
            doubts.append("backs don't show who played the kings; add their bonus")
        scores.append(score(replace(count, doubts=tuple(filter(None, doubts))), rules, assumed))
    return scores
