"""A table is a place: who may sit there, where a match goes, and where the camera is."""

import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from made_up import seat_the_players
from serving import begin, current, decide, type_hand

from referee.capture.photos import jpeg_of
from referee.night.club import matches
from referee.storage.store import DATABASE, Store
from referee.storage.tables import Place

FORMATS = Path(__file__).parent / "formats"
ROUND = ["Fox", "Owl"], ["Elk", "Wren"], ["Hare", "Lynx"]


def lineup(*names, **more):
    return {"roster": [{"player": name} for name in names], **more}


def deal(host, *tables, **more):
    rosters = [lineup(*names)["roster"] for names in tables]
    host.post("/tables", json={"tables": rosters, **more}).raise_for_status()
    return open_tables(host)


def board(host):
    return host.get("/board").json()


def open_tables(host):
    return {int(number): match["id"] for number, match in board(host)["tables"].items()}


def score(host, match, **points):
    counts = [{"player": name, "points": n} for name, n in points.items()]
    return host.post("/hands", params={"match": match}, json={"counts": counts})


def refusal(answer):
    assert answer.is_client_error
    return answer.json()["detail"]


def test_a_request_that_names_no_match_works_while_only_one_is_open(host):
    tables = deal(host, *ROUND[:2])
    unnamed = [
        host.get("/photos"),
        host.put("/camera/file", content=b"a video"),
        *map(host.post, ("/call", "/no-caller", "/redeal", "/matches/again")),
        host.delete("/call"),
    ]
    assert all("must name its match" in refusal(answer) for answer in unnamed)
    host.delete(f"/matches/{tables[1]}").raise_for_status()
    type_hand(host, {"Elk": (9, 0), "Wren": (4, 0)})
    assert board(host)["tables"]["2"]["totals"] == {"Elk": 9, "Wren": 4}


def test_a_video_goes_only_to_the_match_at_the_cameras_table(host):
    tables = deal(host, *ROUND)
    answer = host.put("/camera/file", params={"match": tables[3]}, content=b"a video")
    assert refusal(answer) == "that match is not at the camera's table"


def test_a_table_whose_match_is_deleted_stays_open_for_the_next(host):
    tables = deal(host, *ROUND, group="Club")
    host.delete(f"/matches/{tables.pop(3)}").raise_for_status()
    assert (board(host)["empty_tables"], board(host)["usual_group"]) == ({"3": None}, "Club")
    made = host.post("/matches?table=3", json=lineup("Hare", "Vole")).json()["id"]
    assert open_tables(host) == tables | {3: made}
    assert board(host)["tables"]["3"]["group"] == "Club"
    assert "has a match now" in refusal(host.post("/matches?table=3", json=lineup("Mole", "Crow")))


def test_an_earlier_match_is_resumed_at_its_own_table_and_the_camera_stays(host):
    first = deal(host, *ROUND)
    score(host, first[3], Hare=5, Lynx=2).raise_for_status()
    second = deal(host, *ROUND[:2])
    for _ in range(2):
        host.post(f"/matches/{first[3]}/resume?camera=false").raise_for_status()
    assert (open_tables(host), board(host)["camera_table"]) == (second | {3: first[3]}, 1)


def test_nobody_plays_at_two_tables(host):
    tables = deal(host, *ROUND, rules={"target": 10})
    taken = "Fox is playing at table 1, and must leave it first"
    at_three = {"params": {"match": tables[3]}, "json": lineup("Hare", "fox")}
    assert refusal(host.put("/match", **at_three)).lower() == taken.lower()
    assert refusal(host.post("/matches", **at_three)).lower() == taken.lower()
    score(host, tables[1], Fox=12, Owl=3).raise_for_status()
    host.put("/match", **at_three).raise_for_status()
    assert "at table 3" in refusal(host.post("/matches/again", params={"match": tables[1]}))
    assert open_tables(host) == tables


def test_the_camera_asks_who_sits_where_if_a_winner_has_moved_on(host, night):
    tables = deal(host, *ROUND, rules={"target": 10})
    score(host, tables[1], Fox=12, Owl=3).raise_for_status()
    host.put("/match", params={"match": tables[3]}, json=lineup("Hare", "Fox")).raise_for_status()
    following = matches.taking_a_hand(night.store, night.store.filmed_match, watched=True)
    assert (following.record.follows, following.record.guessed) == (tables[1], True)


def test_closing_one_table_frees_players_whose_games_roll_on(host):
    tables = deal(host, *ROUND[:2], rules={"target": None})
    score(host, tables[2], Elk=5, Wren=2).raise_for_status()
    joined = {"params": {"match": tables[1]}, "json": lineup("Fox", "Owl", "Elk")}
    assert "at table 2" in refusal(host.put("/match", **joined))
    assert "has a match now" in refusal(host.delete("/tables/2"))
    host.delete("/tables/2", params={"match": tables[2]}).raise_for_status()
    host.put("/match", **joined).raise_for_status()
    assert host.get(f"/matches/{tables[2]}").json()["winners"] == ["Elk"]


def test_a_table_of_one_is_refused(host):
    alone = "table 2 needs at least two players or teams"
    rosters = [lineup("Fox", "Owl")["roster"], [{"player": "Elk", "partner": "Wren"}]]
    assert refusal(host.post("/tables", json={"tables": rosters})) == alone
    assert (board(host)["tables"], host.get("/people").json()) == ({}, [])
    at_two = {"params": {"match": deal(host, *ROUND)[2]}, "json": lineup("Elk")}
    assert (
        refusal(host.put("/match", **at_two)) == refusal(host.post("/matches", **at_two)) == alone
    )


def test_the_camera_stays_at_its_table_from_round_to_round(host):
    host.post(f"/matches/{deal(host, *ROUND)[3]}/resume").raise_for_status()
    second = deal(host, *reversed(ROUND))
    assert (board(host)["camera_table"], current(host)["id"]) == (3, second[3])
    deal(host, *ROUND[:2])
    assert (board(host)["camera_table"], current(host)) == (None, None)


def test_after_a_club_night_the_home_table_is_as_it_was(host):
    host.post("/matches", json=lineup("Fox", "Mole", group="Home")).raise_for_status()
    type_hand(host, {"Fox": (9, 0), "Mole": (4, 0)})
    tables = deal(host, *ROUND, group="Club")
    score(host, tables[1], Fox=5, Owl=2).raise_for_status()
    host.delete("/tables").raise_for_status()
    assert (current(host), len(host.get("/matches").json()["matches"])) == (None, 2)
    host.post("/matches/again").raise_for_status()
    assert (current(host)["group"], list(current(host)["totals"])) == ("Home", ["Fox", "Mole"])
    host.post(f"/matches/{tables[1]}/resume").raise_for_status()
    begin(host, "Fox", "Crow")
    assert (current(host)["group"], current(host)["table_number"]) == ("Home", None)
    assert host.get("/tables/last").json()["group"] == "Club"


@pytest.mark.parametrize(
    ("match", "tables", "places"),
    [
        ("null", "{}", [(0, None, True)]),
        (2, "{}", [(0, 2, True)]),
        (2, '{"1": 1, "2": 2}', [(1, 1, False), (2, 2, True)]),
        ("null", '{"2": 2}', [(2, 2, False)]),
        (1, '{"2": 2}', [(2, 2, False), (3, 1, True)]),
    ],
)
def test_every_match_that_was_open_in_an_older_folder_gets_a_table(tmp_path, match, tables, places):
    with closing(sqlite3.connect(tmp_path / DATABASE, isolation_level=None)) as database:
        database.executescript((FORMATS / "4" / "database.sql").read_text("utf-8"))
        database.execute(
            "UPDATE settings "
            "SET record = json_set(record, '$.match', json(?), '$.tables', json(?))",
            (str(match), tables),
        )
    with Store(tmp_path) as store:
        assert store.tables.all() == [Place(*place) for place in places]


def test_an_upload_does_not_follow_the_camera_to_another_table(host, night):
    tables, photo = deal(host, *ROUND), jpeg_of(np.zeros((240, 320, 3), np.uint8))
    host.put("/camera/file", params={"match": tables[1]}, content=photo).raise_for_status()
    host.post("/matches/again", params={"match": tables[3]}).raise_for_status()
    assert night.feed
    host.post(f"/matches/{tables[2]}/resume").raise_for_status()
    assert night.feed is None


@pytest.mark.slow
def test_a_video_that_is_being_read_stops_when_its_match_is_replaced(host, night, opening):
    seat_the_players(night.store)
    host.put("/camera/file", content=opening.read_bytes()).raise_for_status()
    assert night.watching.running
    host.post("/matches/again").raise_for_status()
    assert (night.feed, current(host)["hands"]) == (None, [])


def test_a_match_whose_first_hand_is_being_counted_from_photos_is_kept(host, night):
    tables = deal(host, *ROUND)
    night.store.drafts.begin(tables[2])
    host.delete("/tables").raise_for_status()
    assert [match["id"] for match in host.get("/matches").json()["matches"]] == [tables[2]]


def test_a_match_that_is_reopened_takes_no_hand_for_someone_who_has_moved_on(host):
    tables = deal(host, *ROUND[:2], rules={"target": 10})
    won = score(host, tables[1], Fox=12, Owl=3).json()["id"]
    host.put("/match", params={"match": tables[2]}, json=lineup("Elk", "Fox")).raise_for_status()
    decide(host, won, {"kind": "net", "player": "Fox", "points": 2}).raise_for_status()
    for _ in range(2):
        assert "Fox has gone to table 2" in refusal(score(host, tables[1], Fox=1, Owl=1))
        score(host, tables[2], Elk=1, Fox=1).raise_for_status()
    host.put("/match", params={"match": tables[1]}, json=lineup("Owl", "Vole")).raise_for_status()
    score(host, tables[1], Owl=1, Vole=1).raise_for_status()


def test_a_match_from_home_stays_one_when_it_is_finished_at_the_club(host):
    home = begin(host, "Mole", "Crow")
    score(host, home, Mole=5, Crow=2).raise_for_status()
    tables = deal(host, *ROUND)
    host.post(f"/matches/{home}/resume").raise_for_status()
    assert open_tables(host) == tables | {4: home}
    host.delete("/tables").raise_for_status()
    assert board(host)["last_setup"]["roster"][0]["player"] == "Mole"
