"""A match's scores as JSON, and as CSV for spreadsheets."""

import csv
import io
from datetime import datetime
from typing import Any

from referee.game.documents import scores_document
from referee.storage.store import Store

SHEET_FORMAT = 1
FORMULA_SIGNS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")
COLUMNS = ("hand", "started", "player", "center", "nertz_left", "called", "points", "total", "sure")


def sheet_document(store: Store, number: int) -> dict[str, Any]:
    match, hands = store.matches.get(number), list[dict[str, Any]]()
    for (hand, summary), after in zip(match.hands.items(), match.running[1:], strict=True):
        if summary.counts:
            stored = store.hands.get(hand)
            started = datetime.fromtimestamp(stored.started).astimezone()
            hands.append(
                {
                    "hand": len(hands) + 1,
                    "started": started.isoformat(timespec="seconds"),
                    "caller": summary.caller,
                    "scores": [
                        score | {"player": match.record.name_now(score["player"], hand)}
                        for score in scores_document(stored.outcome.report.scores)["scores"]
                    ],
                    "totals": after.totals,
                }
            )
    return {
        "format": SHEET_FORMAT,
        "rules": match.record.rules.model_dump(mode="json"),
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
                    "total": hand["totals"][name],
                }
            )
    return text.getvalue().encode("utf-8-sig")
