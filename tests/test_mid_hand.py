"""What the host does in the middle of a hand that the camera is watching."""

import time
from pathlib import Path

import numpy as np
import pytest
from fastapi.testclient import TestClient
from serving import board_when, change, credited, current, decide, plays, seat_the_sample

from referee.capture.frames import Still
from referee.capture.phone import PhoneFeed
from referee.capture.video import Video
from referee.night import erasing
from referee.night.night import Night
from referee.storage.settings import CameraChoice
from referee.web.app import create_app

HAND = Path(__file__).parent / "formats" / "1" / "hand.zip"


class Film(PhoneFeed):
    """A phone that sends the film when it is told to, and drops no frame."""

    live = False

    def __init__(self, video):
        super().__init__(time.time())
        self._frames = self._with_a_pause(Video(video).frames())
        self.send(0)

    @staticmethod
    def _with_a_pause(frames):
        for frame in frames:
            yield frame
        for step in range(1, 30):
            yield Still(frame.t + step / 30, frame.picture)

    def now(self):
        return self._latest.t

    def send(self, until_s, alter=lambda picture: picture):
        for frame in self._frames:
            self._deliver(Still(frame.t, alter(frame.picture)))
            if frame.t >= until_s:
                return


@pytest.fixture
def film(host, night, opening):
    """With two aces played, by rules that were changed after the watching had begun."""
    night.use(film := Film(opening))
    seat_the_sample(host)
    change(host, "Fox", "Owl", "Hare", "Lynx", rules={"nertz_size": 12}).raise_for_status()
    film.send(3.3)
    board_when(host, lambda board: plays(board) == ["AS", "AH"])
    return film


def test_no_slip_of_the_host_costs_a_play(host, night, film, opening_plays):
    watching, match = night.watching, current(host)
    host.post("/call?hand=1").raise_for_status()
    host.delete("/footage").raise_for_status()
    assert host.get("/hands/1").json()["call"] is not None
    names = {"Fox": "Vixen", "Owl": "Hare", "Hare": "Owl", "Lynx": "Lynx"}
    for seat in match["table"]["seats"]:
        seat["name"] = {"Owl": "Hare", "Hare": "Owl"}.get(seat["name"], seat["name"])
    host.delete("/call").raise_for_status()
    host.put("/table", json=match["table"]).raise_for_status()
    relabelled = {match["people"]["Fox"]: "Vixen"}
    rules = {"nertz_size": 9}
    change(host, *names.values(), rules=rules, relabelled=relabelled).raise_for_status()
    assert host.post("/matches", json={"roster": [{"player": "Elk", "deck": 9}]}).status_code == 404
    film.send(4.5)
    film.send(8, np.rot90)  # the phone thinks that it is upright
    played = [(card, names[player]) for card, player in opening_plays]
    board = board_when(host, lambda board: credited(board) == played)
    assert (board["hand"]["rules"]["nertz_size"], board["alarm"]) == (12, None)
    assert max(score["nertz_left"] for score in board["hand"]["scores"]) == 12
    assert night.watching is watching

    host.delete("/camera").raise_for_status()
    assert host.get("/hands/1").json()["span"][0] > 3
    assert "plays would be lost" in host.post("/hands/1/judge").json()["detail"]


def test_a_call_by_mistake_leaves_nothing_behind(host, film):
    host.post("/call").raise_for_status()
    film.send(7.2)
    hand = board_when(host, lambda board: len(plays(board)) == 6)["hand"]
    late = next(foul for foul in hand["fouls"] if foul["kind"] == "after-call")
    decide(host, 1, {"kind": "foul", "at": late["at"], "foul": "after-call", "upheld": False})
    host.delete("/camera").raise_for_status()
    assert host.post("/call?hand=1").status_code == 400
    host.delete("/call?hand=1").raise_for_status()
    hand = host.get("/hands/1").json()
    assert (hand["call"], hand["fouls"], hand["unplaced"]) == (None, [], [])
    assert sum(score["center"] for score in hand["scores"]) == 6


def test_a_picture_that_freezes_sounds_the_alarm_until_it_thaws(host, film):
    stuck = film.latest.picture
    film.send(6.8, lambda _: stuck)
    assert "has frozen" in board_when(host, lambda board: board["alarm"])["alarm"]
    film.send(7.4)
    board = board_when(host, lambda board: not board["alarm"])
    assert not any(score["sure"] for score in board["hand"]["scores"])


def test_the_alarm_says_when_plays_are_being_missed(host, night, film):
    film.send(3.4, lambda picture: picture[:, :600])
    assert "The picture has turned" in board_when(host, lambda board: board["alarm"])["alarm"]

    night.store.set(camera=CameraChoice(kind="phone"), camera_on=True)
    night.close()
    (restarted := Night(night.store)).open()
    page = TestClient(create_app(restarted), "http://127.0.0.1/api")
    board = board_when(page, lambda board: board["camera"]["state"] == "lost")
    restarted.close()
    assert board["camera"]["state"] == "lost" and "video is lost" in board["alarm"]


@pytest.mark.slow
def test_less_footage_in_mid_hand_costs_no_play(host, night, film, opening_plays):
    store, stretch = night.store, {"start": 1, "stop": 3}
    other = host.post("/hands/import", content=HAND.read_bytes()).json()["id"]
    erasing.delete_match(night, store.hands.get(other).match, None)
    host.patch("/settings", json={"budget_gb": 1e-9}).raise_for_status()
    assert host.post("/hands/1/clips", json=stretch).status_code == 200
    host.patch("/settings", json={"budget_gb": 0}).raise_for_status()
    film.send(8)
    board = board_when(host, lambda board: credited(board) == opening_plays)
    assert not board["hand"]["has_video"]
    host.delete("/camera").raise_for_status()
    assert store.recordings.used_bytes == 0


@pytest.mark.slow
def test_a_match_that_is_deleted_in_mid_hand_leaves_no_recording(host, night, film):
    erasing.delete_match(night, current(host)["id"], None)
    film.send(5)
    assert night.feed is film and night.store.recordings.used_bytes == 0


@pytest.mark.slow
def test_the_rest_of_a_hand_is_not_scored_for_the_next_round(host, night, film):
    old = current(host)["id"]
    rosters = [[{"player": name} for name in names] for names in ("ABCD", "EF")]
    host.post("/tables", json={"tables": rosters}).raise_for_status()
    film.send(8)
    board = board_when(host, lambda board: board["camera"]["problems"])
    assert "began in another match" in board["camera"]["problems"][0]
    host.delete("/camera").raise_for_status()
    assert current(host)["hands"] == []
    assert len(host.get(f"/matches/{old}").json()["hands"]) == 1


@pytest.mark.slow
def test_the_deal_after_a_hand_that_was_cut_short_is_scored(
    host, night, film, opening, opening_plays
):
    host.post("/matches/again").raise_for_status()
    film.send(8)
    bare, after = next(iter(Video(opening).frames())).picture, film.now()
    for step in range(1, 200):
        film._deliver(Still(after + step / 10, bare))
    for frame in Video(opening).frames():
        film._deliver(Still(after + 20 + frame.t, frame.picture))
    for step in range(1, 60):
        film._deliver(Still(after + 20 + frame.t + step / 30, frame.picture))
    board = board_when(host, lambda board: board["hand"] and credited(board) == opening_plays)
    assert (len(board["match"]["hands"]), board["camera"]["problems"]) == (1, [])
