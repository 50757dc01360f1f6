"""How long people wait: for a command, for a photo, and for a long history."""

import math
import random
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import cv2

from referee.capture.photos import read_photo, write_photo
from referee.capture.video import Video
from referee.game.decisions import Recount
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.lab.benchmarks.measuring import Figures, seconds
from referee.lab.evaluation.handheld import phone_photo
from referee.night.club.matches import begin
from referee.night.club.paper import PaperMatch, enter
from referee.night.hands.scorebook import type_hand
from referee.pipeline.handheld import count_handheld
from referee.storage.season import Season
from referee.storage.store import Store
from referee.vision.photo import cards_in_photo
from referee.web.match_view import history

PHOTO_SIZE = (4000, 3000)
HANDS = 1000
MEMBERS, SEASON_HANDS, HANDS_A_MATCH = 200, 20_000, 8


def commands() -> Figures:
    run = partial(subprocess.run, check=True, capture_output=True)
    referee = [sys.executable, "-m", "referee"]
    return {
        "help_s": seconds(lambda: run([*referee, "--help"])),
        "score_s": seconds(lambda: run([*referee, "score", "A=15/0", "B=11/3"])),
    }


def photo(path: Path) -> Figures:
    """The video's first frame, enlarged and saved as a JPEG."""
    frame = next(Video(path).frames())
    zoom = math.sqrt(math.prod(PHOTO_SIZE) / math.prod(frame.size))
    with tempfile.TemporaryDirectory() as folder:
        write_photo(
            file := Path(folder, "a.jpg"), cv2.resize(frame.picture, None, fx=zoom, fy=zoom)
        )
        return {"read_12_megapixels_s": seconds(lambda: cards_in_photo(read_photo(file)))}


def phone_count() -> Figures:
    """A simulated photo of rows of four decks."""
    picture, _, backs = phone_photo(2, PHOTO_SIZE)
    with tempfile.TemporaryDirectory() as folder:
        write_photo(file := Path(folder, "a.jpg"), picture)
        return {"count_12_megapixels_s": seconds(lambda: count_handheld([file], [], backs, {}))}


def long_history() -> Figures:
    counts = [Recount(player=name, center=20 + i, nertz_left=3) for i, name in enumerate("ABCD")]
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        with store.database.transaction():
            (home,) = store.tables.all()
            begin(store, home, [Entrant(player=count.player) for count in counts], HouseRules())
            for _ in range(HANDS):
                type_hand(store, None, counts, None)
        return {"history_of_1000_hands_s": seconds(lambda: history(store).model_dump_json())}


def long_season() -> Figures:
    """The hands come from paper, which is quicker than typing and gives the same results."""
    rng, count = random.Random(0), SEASON_HANDS // HANDS_A_MATCH
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        with store.database.transaction():
            for days_ago in range(count, 0, -1):
                names = [f"Member {number}" for number in rng.sample(range(MEMBERS), 4)]
                hands = [{name: rng.randrange(30) for name in names} for _ in range(HANDS_A_MATCH)]
                day, roster = date.today() - timedelta(days_ago), [Entrant(player=n) for n in names]
                enter(store, PaperMatch(date=day, roster=roster, group="Club", hands=hands))
        season = Season("Club")
        return {
            "ladder_of_20000_hands_s": seconds(lambda: store.seasons.ladder(season)),
            "player_of_20000_hands_s": seconds(lambda: store.seasons.career(season, 1, "")),
        }
