"""A match's scores as JSON, and as CSV for spreadsheets."""

import csv
import io
from datetime import datetime
from typing import Any

from referee.game.documents import scores_document
from referee.storage.store import Store

SHEET_FORMAT = 1
FORMULA_SIGNS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")
COLUMNS = (
    *("hand", "started", "player", "center", "nertz_left", "called", "points", "total", "sure"),
    *("kings", "forfeit", "after_end"),
)


def sheet_document(store: Store, number: int) -> dict[str, Any]:
    match, hands = store.matches.get(number), list[dict[str, Any]]()
    rules = match.record.rules
    for line in match.lines:
        if line.counts:
            stored = store.hands.get(line.id)
            scores = stored.outcome.report.scores
            rules = stored.record.rules if line.id == match.deciding_hand else rules
            started = datetime.fromtimestamp(stored.started).astimezone()
            hands.append(
                {
                    "hand": line.number,
                    "started": started.isoformat(timespec="seconds"),
                    "caller": line.caller,
                    "scores": [
                        row | {"kings": score.count.kings, "forfeit": score.count.forfeit}
                        for row, score in zip(
                            scores_document(scores)["scores"], scores, strict=True
                        )
                    ],
                    "totals": line.standings.totals,
                    "after_end": line.after_end,
                }
            )
    return {
        "format": SHEET_FORMAT,
        "rules": rules.model_dump(mode="json"),
        "hands": hands,
        "totals": match.standings.totals,
        "winners": list(match.standings.winners),
    }


def sheet_csv(store: Store, number: int) -> bytes:
    """With a byte order mark, without which Excel garbles names."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for hand in sheet_document(store, number)["hands"]:
        for score in hand["scores"]:
            name = score["player"]
            writer.writerow(
                hand
                | score
                | {
                    "player": "'" * name.startswith(FORMULA_SIGNS) + name,
                    "called": "yes" if name == hand["caller"] else "no",
                    "sure": "yes" if score["sure"] else "no",
                    "total": hand["totals"].get(name),
                    "after_end": "yes" if hand["after_end"] else "no",
                }
            )
    return text.getvalue().encode("utf-8-sig")
