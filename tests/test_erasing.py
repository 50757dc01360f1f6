"""What a lower budget and a deleted match leave on the disk."""

import os
import time
from pathlib import Path

import numpy as np
import pytest
from made_up import FOX, add_hand, hand_in_doubt, play, revise, seat_the_players
from serving import begin, board_when, seat_the_sample, type_hand

from referee.capture.frames import Still
from referee.capture.photos import jpeg_of
from referee.capture.video import Video
from referee.night import erasing
from referee.night.club import matches
from referee.night.hands import footage
from referee.night.hands.seats import watched_hand

HAND = (Path(__file__).parent / "formats" / "1" / "hand.zip").read_bytes()
PICTURE = np.zeros((72, 128, 3), np.uint8)


def frames(start, stop):
    return [Still(n / 2, PICTURE) for n in range(2 * start, 2 * stop)]


def on_disk(store):
    folders = (store.folder / name for name in ("hands", "reels", "drafts", "scratch"))
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path for path in files if path.stat().st_size}


def lay(path, size, age_s=0):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(bytes(size))
    os.utime(path, (time.time() - age_s,) * 2)
    return path


def set_budget(host, size):
    host.patch("/settings", json={"budget_gb": size / 1e9}).raise_for_status()


def hand_in_play(store, epoch, t):
    match = store.filmed_match
    kept = watched_hand(match.record, match.record.table.numbered(), epoch, None)
    number = store.hands.add(match.id, kept, finished=False)
    revise(store, number, [play(t, "AS", FOX)])
    return number


def test_the_recording_goes_first_and_the_video_of_an_open_request_last(host, night):
    seat_the_players(store := night.store)
    recordings, asked_about = store.recordings, hand_in_doubt(store)
    asked = lay(recordings.video(asked_about), 1000, age_s=90)
    old, new = lay(recordings.video(8), 1000, age_s=60), lay(recordings.video(9), 1000)
    photo = lay(recordings.photo(8), 100, age_s=60)
    lay(recordings.running(1).folder / "0.ts", 5000)
    for size, left in (
        (3101, {asked, old, new, photo}),
        (2101, {asked, new, photo}),
        (1101, {asked, photo}),
        (1001, {asked}),
        (999, set()),
    ):
        set_budget(host, size)
        assert on_disk(store) == left


def test_no_photo_goes_for_a_video_that_cannot_stay_anyway(host, night):
    seat_the_players(store := night.store)
    for age_s in (20, 10):
        newer = lay(store.recordings.video(hand_in_doubt(store)), 1000, age_s)
    photo = lay(store.recordings.photo(1), 100, age_s=60)
    set_budget(host, 1500)
    assert on_disk(store) == {newer, photo}


def test_the_hand_in_play_keeps_its_recording_and_nothing_before_it(host, night):
    seat_the_players(store := night.store)
    (running := store.recordings.running(7)).record(frames(0, 60))
    number = hand_in_play(store, 7, t=47)
    set_budget(host, 1)
    assert [t for t, _ in running.pieces()] == [40, 50]
    assert host.post(f"/hands/{number}/clips", json={"start": 46, "stop": 48}).status_code == 200


def test_a_budget_of_0_keeps_nothing_of_later_hands(host, night):
    set_budget(host, 0)
    imported = host.post("/hands/import", content=HAND).json()["id"]
    assert on_disk(night.store) == set()
    seat_the_players(store := night.store)
    number = add_hand(store, [play(1, "AS", FOX)], frames(0, 5))
    store.keep_photo(number, jpeg_of(PICTURE), [])
    assert on_disk(store) == set()
    assert [s["points"] for s in host.get(f"/hands/{imported}").json()["scores"]] == [-2, 10]


@pytest.mark.slow
def test_with_a_budget_of_0_a_video_is_scored_and_never_recorded(host, night, opening):
    set_budget(host, 0)
    host.put("/camera/file", content=opening.read_bytes()).raise_for_status()
    seat_the_sample(host)

    def ended(board):
        assert not night.store.recordings.pieces
        return board["camera"]["state"] == "ended"

    hand = board_when(host, ended)["hand"]
    assert (len(hand["plays"]), hand["has_video"]) == (6, False)
    board_when(host, lambda _: not on_disk(night.store))


def test_a_deleted_match_leaves_no_file_and_no_picture(host, night):
    seat_the_players(store := night.store)
    number = add_hand(store, [play(1, "AS", FOX)], frames(0, 5))
    store.keep_photo(number, jpeg_of(PICTURE), [])
    clip = host.post(f"/hands/{number}/clips", json={"start": 1, "stop": 2}).json()["url"]
    lay(store.recordings.export(number, "a"), 10)
    lay(store.recordings.draft("0" * 16), 10)
    host.put("/camera/file", content=jpeg_of(PICTURE)).raise_for_status()
    assert host.get("/picture").status_code == 200
    erasing.delete_match(night, store.filmed_match.id, None)
    assert on_disk(store) == set()
    assert host.get("/picture").status_code == 204
    for path in (clip.removeprefix("/api"), f"/hands/{number}/video", f"/hands/{number}/photo"):
        assert host.get(path).status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("replaced", [False, True])
def test_a_deleted_match_takes_its_upload_along(host, night, opening, replaced):
    host.put("/camera/file", content=opening.read_bytes()).raise_for_status()
    seat_the_sample(host)
    match = board_when(host, lambda board: board["camera"]["state"] == "ended")["match"]["id"]
    if replaced:
        begin(host, "Elk")
    erasing.delete_match(night, match, None)
    assert on_disk(night.store) == set() and host.get("/picture").status_code == 204


@pytest.mark.parametrize("same_recording", [True, False])
def test_the_hand_in_play_keeps_its_replays_when_another_match_goes(host, night, same_recording):
    seat_the_players(store := night.store)
    gone = store.filmed_match.id
    first = hand_in_play(store, 7 if same_recording else 3, t=12)
    store.recordings.running(store.hands.get(first).record.epoch).record(frames(0, 25))
    footage.keep_video(store, first)
    matches.begin_again(store, store.tables.filmed)
    store.recordings.running(7).record(frames(25, 45))
    number = hand_in_play(store, 7, t=33)
    stretch = {"start": 29, "stop": 34}
    clip = host.post(f"/hands/{number}/clips", json=stretch).json()
    erasing.delete_match(night, gone, None)
    assert host.get(clip["url"].removeprefix("/api")).status_code == 200
    assert on_disk(store) == store.recordings.clips | {
        path for t, path in store.recordings.running(7).pieces() if t >= 25
    }
    assert host.post(f"/hands/{number}/clips", json=stretch).json()["times"] == clip["times"]


def test_a_typed_match_takes_no_other_footage_along(host, night):
    typed = begin(host, "Elk")
    type_hand(host, {"Elk": (1, 0)})
    seat_the_players(store := night.store)
    add_hand(store, [play(1, "AS", FOX)], frames(0, 5))
    before = on_disk(store)
    erasing.delete_match(night, typed, None)
    assert on_disk(store) == before


def test_a_hand_that_is_taken_up_again_keeps_its_first_part(host, night):
    seat_the_players(store := night.store)
    number, running = hand_in_play(store, 7, t=12), store.recordings.running(7)
    running.record(frames(0, 15))
    footage.keep_video(store, number)
    first = store.hands.get(number).record.video_span[0]
    store.recordings.clear_running(but=None)
    store.hands.change(number, finished=False)
    revise(store, number, [play(12, "AS", FOX), play(32, "2S", FOX)])
    running.record(frames(30, 35))
    footage.keep_video(store, number)
    times = [first + frame.t for frame in Video(store.recordings.video(number)).frames()]
    assert store.hands.get(number).record.video_span == (times[0], times[-1])
    assert {12, 32} <= {*times}
