"""Stand-ins for open pages, which ask of the server what real ones do."""

import contextlib
import json
import threading
import time
from http.client import HTTPConnection, HTTPException

from referee.game.events import Phase
from referee.lab.benchmarks.measuring import Figures

FETCH_EVERY_S = (0.1, *[0.3] * 7)  # the host's page, and seven phones
SCORE, RACE_AT = "score", "race at "


def first_seen(port: int) -> Figures:
    """Each play's anchor, as JSON, each RACE_AT, and the SCORE, with when it reached every page."""
    seen: list[Figures] = [{} for _ in FETCH_EVERY_S]
    readers = [threading.Thread(target=_read_boards, args=(port, page)) for page in seen]
    for reader, every_s in zip(readers, FETCH_EVERY_S, strict=True):
        reader.start()
        threading.Thread(target=_fetch_previews, args=(port, every_s), daemon=True).start()
    for reader in readers:
        reader.join()
    return {play: max(page.get(play, t) for page in seen) for play, t in seen[0].items()}


def _read_boards(port: int, seen: Figures) -> None:
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/api/board/events")
    for line in connection.getresponse():
        if line.startswith(b"data: {"):
            now, board = time.time(), json.loads(line[6:])
            for play in board["hand"]["plays"] if board["hand"] else ():
                seen.setdefault(json.dumps(play["at"]), now)
            for race in board["hand"]["races"] if board["hand"] else ():
                seen.setdefault(f"{RACE_AT}{race['t']}", now)
            if board["hand"] and board["hand"]["phase"] in (Phase.CALLED, Phase.COUNTING):
                seen.setdefault(SCORE, now)
            if board["camera"] and board["camera"]["state"] == "ended":
                return


def _fetch_previews(port: int, every_s: float) -> None:
    connection = HTTPConnection("127.0.0.1", port)
    with contextlib.suppress(OSError, HTTPException):
        while True:
            connection.request("GET", "/api/picture")
            connection.getresponse().read()
            time.sleep(every_s)
