"""Hands whose summaries are of an earlier version, summed up afresh with the points they had."""

import json
from collections.abc import Iterator, Mapping

from referee.game.decisions import Recount
from referee.game.rules import DECK_SIZE
from referee.storage.database import Database
from referee.storage.hands import Hands
from referee.storage.stored_hand import StoredHand


def renew(database: Database, hands: Hands) -> None:
    query = "SELECT id, json_extract(summary, '$.points') AS old FROM hands WHERE old IS NOT NULL"
    if outdated := database.rows(query):
        with database.transaction():
            for number, points in outdated:
                if recounts := list(_as_agreed(hands.get(number), json.loads(points))):
                    hands.decide(number, recounts)
                hands.summarise(number)
    query = (
        "SELECT id FROM hands WHERE json_type(summary, '$.seconds') IS NULL "
        "AND json_type(record, '$.table') = 'object'"
    )
    if unmeasured := database.rows(query):
        with database.transaction():
            for (number,) in unmeasured:
                hands.measure(number)


def _as_agreed(stored: StoredHand, points: Mapping[str, int]) -> Iterator[Recount]:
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
