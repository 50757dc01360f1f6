"""A match's scores as JSON, and as CSV for spreadsheets."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from referee.game.documents import scores_document
from referee.game.scoring import Count, Score
from referee.storage.fold import Line
from referee.storage.matches import StoredMatch
from referee.storage.spreadsheets import csv_of
from referee.storage.store import Store

SHEET_FORMAT = 1
SCORE_HEADINGS = (
    *("hand", "started", "player", "center", "nertz_left", "called", "points", "total", "sure"),
    *("kings", "forfeit", "after_end", "adjustment", "reason"),
)


def sheet_document(store: Store, number: int) -> dict[str, Any]:
    match, hands = store.matches.get(number), list[dict[str, Any]]()
    rules = match.record.rules
    for line in match.lines:
        if not line.counts:
            continue
        started, scores = match.started, _from_paper(line)
        if not match.record.paper:
            stored = store.hands.get(line.id)
            started, scores = stored.started, _scores(stored.outcome.report.scores)
            rules = stored.setup.rules if line.id == match.deciding_hand else rules
        hands.append(
            {
                "hand": line.number,
                "started": datetime.fromtimestamp(started)
                .astimezone()
                .isoformat(timespec="seconds"),
                "caller": line.caller,
                "scores": scores,
                "totals": line.standings.totals,
                "after_end": line.after_end,
            }
        )
    return {
        "format": SHEET_FORMAT,
        "rules": rules.model_dump(mode="json"),
        "hands": hands,
        "totals": match.with_newcomers.totals,
        "winners": list(match.standings.winners),
        "adjustments": [
            {"hand": made.hand, "player": made.player, "points": made.points, "reason": made.reason}
            for made in match.adjustment_lines
        ],
    }


def _scores(scores: Sequence[Score]) -> list[dict[str, Any]]:
    return [
        row | {"kings": score.count.kings, "forfeit": score.count.forfeit}
        for row, score in zip(scores_document(scores)["scores"], scores, strict=True)
    ]


def _from_paper(line: Line) -> list[dict[str, Any]]:
    """Paper gives the points, and not the cards that made them."""
    return _scores([Score(Count(name, 0, 0), n, net=True) for name, n in line.points.items()])


def sheet_csv(store: Store, number: int) -> bytes:
    """An adjustment has a row of its own, after those of the hand that it counts with."""
    with store.database.reading():
        sheet, match = sheet_document(store, number), store.matches.get(number)
    totals = [_totals_of_its_sides(match, line) for line in match.lines if line.counts]
    rows = [
        hand
        | score
        | {"called": score["player"] == hand["caller"], "total": after.get(score["player"])}
        for hand, after in zip(sheet["hands"], totals, strict=True)
        for score in hand["scores"]
    ]
    rows += [made | {"points": None, "adjustment": made["points"]} for made in sheet["adjustments"]]
    return csv_of(SCORE_HEADINGS, sorted(rows, key=lambda row: row["hand"]))


def _totals_of_its_sides(match: StoredMatch, line: Line) -> dict[str, int]:
    """An adjustment for one of two partners has parted them in the standings."""
    sides = (match.record.side(result.people) for result in match.summaries[line.id].results)
    return (line.standings if line.after_end else line.standings.regrouped(sides)).totals
