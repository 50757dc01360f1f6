"""How long codes and phones last, and what a phone is shown."""

import io
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from made_up import FOX, OWL, add_hand, play, race, revise, seat_the_players
from serving import begin, phone, type_hand

from referee.capture.frames import Still
from referee.capture.photos import jpeg_of
from referee.game.events import Call, NertzCount, Phase, PhaseChange
from referee.night.club import admission
from referee.night.hands.seats import watched_hand
from referee.storage.guests import Role
from referee.storage.store import DATABASE, Store

PICTURE = np.zeros((72, 128, 3), np.uint8)


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on by some hours."""
    real, passed = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + 3600 * sum(passed))
    return passed.append


def code(host):
    return host.get("/invitation").json()[0]["url"].partition("#join=")[2]


def is_in(client):
    return client.get("/board").status_code == 200


def test_codes_players_and_the_camera_lapse_with_the_night_and_scorekeepers_stay(app, host, wait):
    keeper, player, camera = phone(app, host), phone(app, host), phone(app, host, "camera")
    host.put("/guests/1", json={"role": "scorekeeper"}).raise_for_status()
    old = code(host)
    wait(11.9)
    assert [is_in(each) for each in (keeper, player, camera)] == [True] * 3
    wait(0.2)
    assert [is_in(each) for each in (keeper, player, camera)] == [True, False, False]
    assert player.post("/join", json={"code": old, "name": "Owl"}).status_code == 403
    assert player.post("/join/names", json={"code": old}).status_code == 403
    assert code(host) != old and is_in(phone(app, host))


def test_a_long_night_lasts_until_four_hours_after_its_last_hand(app, host, wait):
    begin(host, "Fox")
    player = phone(app, host)
    for hours in (11, 3, 3):
        wait(hours)
        type_hand(host, {"Fox": (1, 0)})
    wait(3.9)
    assert is_in(player)
    wait(0.2)
    assert not is_in(player)


def test_a_late_guest_gets_to_play_but_cannot_keep_the_code_alive(app, host, wait):
    joining = {"code": code(host), "name": "Owl"}
    player, answers = phone(app), []
    for hours in (11.9, 2, 2, 0.2):
        wait(hours)
        answers.append(player.post("/join", json=joining).status_code)
    assert answers == [204, 204, 204, 403]


def test_an_upgrade_ends_the_codes_that_worked_for_ever(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.executescript(
            (Path(__file__).parent / "formats" / "1" / "database.sql").read_text("utf-8")
            + "UPDATE settings SET record = json_set(record, '$.player_code', 'old');"
            + "INSERT INTO guests VALUES (2, 'hash', 'Fox', 'player');"
        )
    with Store(tmp_path) as store:
        assert admission.tonights(store).player_code != "old"
        assert [guest.role for guest in store.guests.all()] == [Role.SCOREKEEPER]


def filmed_hand(store):
    frames = [Still(n / 10, PICTURE) for n in range(40)]
    number = add_hand(store, [play(1, "AS", FOX), *race(2, "2S", (FOX, OWL), FOX)], frames)
    store.keep_photo(number, jpeg_of(PICTURE), [])
    return number


def test_a_player_sees_only_tonights_footage_by_every_route(app, host, night, wait):
    seat_the_players(night.store)
    old = filmed_hand(night.store)
    stretch = {"start": 1, "stop": 2}
    clip = host.post(f"/hands/{old}/clips", json=stretch).json()["url"].removeprefix("/api")
    film = host.post(f"/hands/{old}/films", json={"kind": "highlights"}).json()["id"]
    host.put("/camera/file", content=jpeg_of(PICTURE)).raise_for_status()
    wait(10)
    player, keeper = phone(app, host), phone(app, host)
    host.put("/guests/2", json={"role": "scorekeeper"}).raise_for_status()

    def exported(client):
        return zipfile.ZipFile(io.BytesIO(client.get(f"/hands/{old}/export").content)).namelist()

    for path in (f"/hands/{old}/video", f"/hands/{old}/photo", clip, f"/films/{film}"):
        assert (player.get(path).status_code, keeper.get(path).status_code) == (403, 200), path
    assert player.get(f"/films/{film}/video").status_code == 403
    assert player.post(f"/hands/{old}/clips", json=stretch).status_code == 403
    assert player.post(f"/hands/{old}/films", json={"kind": "hand"}).status_code == 403
    assert (player.get("/picture").status_code, keeper.get("/picture").status_code) == (204, 200)
    assert set(exported(keeper)) - set(exported(player)) == {"hand.mp4", "spread.jpg"}
    for hand in (player.get(f"/hands/{old}").json(), player.get("/board").json()["hand"]):
        assert (hand["has_video"], hand["has_photo"], hand["withheld"]) == (False, False, True)
    notices = app.state.house.notices
    assert ['"has_video":true' in notices.text(r) for r in (Role.PLAYER, Role.HOST)] == [
        False,
        True,
    ]
    player.post("/quarrel").raise_for_status()
    new = filmed_hand(night.store)
    assert not player.get("/board").json()["quarrel"]["past_hand"]["has_video"]
    assert player.get(f"/hands/{new}/video").status_code == 200


def test_hands_from_before_phones_were_let_in_are_tonights_too(app, host, night, wait):
    seat_the_players(night.store)
    number = filmed_hand(night.store)
    wait(2)
    assert phone(app, host).get(f"/hands/{number}/video").status_code == 200


def test_hidden_nertz_counts_are_in_no_reply_until_the_hand_is_over(host, night):
    seat_the_players(store := night.store)
    match = store.filmed_match
    kept = watched_hand(match.record, match.record.table.numbered(), time.time(), None)
    number = store.hands.add(match.id, kept, finished=False)
    events = [play(1, "AS", FOX), NertzCount(0, FOX, 13), NertzCount(1, FOX, 7)]
    revise(store, number, events)
    assert host.get("/board").json()["hand"]["scores"][0]["nertz_left"] is not None
    host.patch("/settings", json={"hide_nertz": True}).raise_for_status()
    board = host.get("/board").json()
    for hand in (board["hand"], host.get(f"/hands/{number}").json()):
        assert {(score["nertz_left"], score["points"]) for score in hand["scores"]} == {
            (None, None)
        }
    assert board["match"]["hands"][0]["points"] == {}
    assert host.get(f"/hands/{number}/review").json()["nertz_piles"] == []
    assert host.get(f"/hands/{number}/export").status_code == 409
    revise(store, number, [*events, PhaseChange(10, Phase.CALLED), Call(10, OWL, True)])
    board = host.get("/board").json()
    assert None not in [score["nertz_left"] for score in board["hand"]["scores"]]
    assert board["match"]["hands"][0]["points"]
