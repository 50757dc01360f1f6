"""A damaged database, and the way back from it."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from serving import board_when

from referee.game.decisions import Recount
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night.club.matches import begin
from referee.night.hands.scorebook import type_hand
from referee.night.night import Night
from referee.storage.backups import Backups
from referee.storage.importing import import_hand
from referee.storage.store import DATABASE, Store
from referee.web.app import create_app

HAND = Path(__file__).parent / "formats" / "1" / "hand.zip"
PAGE_BYTES = 4096


@pytest.fixture
def folder(tmp_path):
    with Store(tmp_path) as store:
        import_hand(store, HAND)
    return tmp_path


def zeroed(content, page):
    return content[: page * PAGE_BYTES] + bytes(PAGE_BYTES) + content[(page + 1) * PAGE_BYTES :]


def test_any_zeroed_page_is_one_line_that_names_a_backup_that_works(referee, folder):
    replay, path = ("replay", 1, "--data", folder, "--json"), folder / DATABASE
    whole, content = referee(*replay).json, path.read_bytes()
    for page in range(len(content) // PAGE_BYTES):
        path.write_bytes(zeroed(content, page))
        result = referee(*replay)
        result.assert_refused("damaged")
        assert path.read_bytes() == zeroed(content, page)
    path.write_bytes(b"")
    referee(*replay).assert_refused("damaged")
    shutil.copy(re.search("then copy (.+) to its place", result.err)[1], path)
    assert referee(*replay).json == whole


def test_a_restored_database_leaves_the_footage_of_later_hands_alone(folder):
    backup = Backups(folder / DATABASE).all()[-1].read_bytes()
    with Store(folder) as store:
        store.recordings.video(2).write_bytes(b"frames of a later hand")
    (folder / DATABASE).write_bytes(backup)
    with Store(folder) as store:
        begin(store, store.tables.filmed, [Entrant(player="Fox")], HouseRules())
        assert type_hand(store, None, [Recount(player="Fox", center=1, nertz_left=0)], None) == 3


def test_deleting_all_footage_includes_hands_that_the_database_has_lost(host, night):
    (video := night.store.recordings.video(7)).write_bytes(b"frames")
    host.delete("/footage").raise_for_status()
    assert not video.exists()


def test_restarts_on_one_night_do_not_push_out_earlier_nights(tmp_path):
    backups, first = Backups(tmp_path / DATABASE), datetime(2026, 3, 1, 20)
    with closing(sqlite3.connect(":memory:")) as source:
        for day in range(7):
            for minute in range(5):
                backups.add(source, first + timedelta(days=day, minutes=minute))
    assert [path.stem[-9:-2] for path in backups.all()] == [
        *("03-2004", "04-2004", "05-2004", "06-2004"),
        *("07-2002", "07-2003", "07-2004"),
    ]


def test_a_failed_backup_is_told_until_one_works(tmp_path, caplog):
    with Store(tmp_path) as store:
        store.set(sound=True)
    shutil.move(tmp_path / "backups", tmp_path / "aside")
    (tmp_path / "backups").touch()
    with Store(tmp_path) as store:
        host = TestClient(create_app(Night(store)), "http://127.0.0.1/api")
        assert "could not be backed up" in host.get("/board").json()["backup_problem"]
        assert "could not be backed up" in caplog.text
        assert "could not be backed up" in host.post("/backup").json()["detail"]
        (tmp_path / "backups").unlink()
        host.post("/backup").raise_for_status()
        board_when(host, lambda board: not board["backup_problem"])


def test_a_backup_that_fails_at_the_stop_is_tried_at_the_next_start(folder, caplog):
    (folder / "backups" / "copy.part").mkdir()
    with Store(folder) as store:
        store.set(sound=True)
    assert "could not be backed up" in caplog.text
    with Store(folder) as store:
        assert "could not be backed up" in store.database.backup_problem
