"""Hands whose summaries are of an earlier version, summed up afresh with the points they had."""

import json
from collections.abc import Iterator, Mapping

from referee.game.decisions import Recount
from referee.game.events import Call, NertzCount, Spread
from referee.game.rules import DECK_SIZE
from referee.storage.database import Database
from referee.storage.hands import Hands
from referee.storage.records import Agreed, Summary
from referee.storage.stored_hand import StoredHand

OUTDATED = (
    "SELECT id, summary FROM hands WHERE json_extract(summary, '$.points') IS NOT NULL "
    "OR json_type(record, '$.agreed.changes') = 'null'"
)


def renew(database: Database, hands: Hands) -> None:
    if outdated := database.rows(OUTDATED):
        with database.transaction():
            for number, summary in outdated:
                stored = hands.get(number)
                if (points := json.loads(summary).get("points")) is None:
                    results = Summary.model_validate_json(summary).results
                    seats = {people: seat for seat, people in stored.seating.items()}
                    points = {seats[result.people]: result.points for result in results}
                else:
                    hands.decide(number, *filter(None, [[*_as_corrected(stored, points)]]))
                    points = {} if _has_an_undone_call(stored) else points
                if stored.record.agreed:
                    hands.change(number, agreed=_agreed(hands.get(number), points))


def _as_corrected(stored: StoredHand, points: Mapping[str, int]) -> Iterator[Recount]:
    """In version 1, a ruling did not always move a corrected count. The table saw that figure."""
    corrected = {d.player for d in stored.decisions if isinstance(d, Recount)}
    for seat, score in zip(stored.logged.players, stored.outcome.report.scores, strict=True):
        count = score.count
        center = count.center + points.get(seat, score.points) - score.points
        possible = count.kings <= center <= DECK_SIZE - count.nertz_left
        if count.player in corrected and center != count.center and possible:
            yield Recount(
                player=seat, center=center, nertz_left=count.nertz_left, kings=count.kings
            )


def _has_an_undone_call(stored: StoredHand) -> bool:
    """Version 1 went on scoring by it."""
    signalled = any(not call.inferred for call in stored.logged.events(Call))
    return signalled and stored.stopped_at is None


def _agreed(stored: StoredHand, points: Mapping[str, int]) -> Agreed:
    """Only the points were stored. The Nertz count is whichever seen one best explains them."""
    report, rules, more = stored.outcome.report, stored.hand.rules, {}
    scores = {score.count.player: score for score in report.scores}
    for seat, player in stored.recasting.seats.items():
        score = scores[player]
        if points.get(seat, score.points) == score.points:
            continue
        seen = [c.left for c in stored.hand.events(NertzCount) if c.player == player][-1:]
        tallies = (tally for spread in stored.hand.events(Spread) for tally in spread.tallies)
        seen += [tally.nertz_left for tally in tallies if tally.player == player]
        lefts = score.count.nertz_left, *seen
        options = (stored.outcome.to_make(player, points[seat], None, n, rules) for n in lefts)
        more[seat] = min(options, key=lambda more: (abs(more.forfeit), sum(map(abs, more))))
    return stored.agreeing(more)
