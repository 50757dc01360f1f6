"""The ladder, a player's record, and the CSV of every match."""

import pytest
from serving import begin, decide, recount, type_hand
from test_club import people, roster, rows


def paper(host, day, totals, group="Club"):
    sheet = {"date": f"2024-03-{day:02}", "roster": roster(*totals), "totals": totals}
    return host.post("/matches/paper", json=sheet | {"group": group}).json()["id"]


def ladder(host, **query):
    return {rung["name"]: rung for rung in host.get("/ladder", params=query).json()}


@pytest.fixture
def season(host):
    return [
        paper(host, 1, {"Fox": 100, "Owl": 80, "Elk": 80, "Wren": 10}),
        paper(host, 8, {"Fox & Wren": 60, "Owl & Elk": 110}, "club"),
        paper(host, 9, {"Wren": 100, "Fox": 5}, "Home"),
    ]


def test_a_ladder_is_of_one_group_and_a_range_of_days(host, season):
    assert host.get("/groups").json() == ["Home", "Club"]
    club = ladder(host, group="Club")
    figures = {name: (r["matches"], r["wins"], r["average_place"]) for name, r in club.items()}
    assert figures == {
        "Fox": (2, 1, 1.5),
        "Owl": (2, 1, 1.5),
        "Elk": (2, 1, 1.5),
        "Wren": (2, 0, 3),
    }
    assert club["Wren"]["rating"] < 1000 < club["Owl"]["rating"] == club["Elk"]["rating"]
    assert ladder(host)["Wren"]["wins"] == 1
    one_day = ladder(host, **{"from": "2024-03-09", "to": "2024-03-09"})
    assert {name: rung["wins"] for name, rung in one_day.items()} == {"Wren": 1, "Fox": 0}
    assert list(one_day) == ["Fox", "Wren"]  # ratings carry over: Fox was first of four, Wren last
    assert next(iter(ladder(host, to="2024-03-01"))) == "Fox"


def test_ratings_follow_the_days_and_not_the_order_of_entry(host, season):
    before = ladder(host)
    host.delete(f"/matches/{season[0]}").raise_for_status()
    assert ladder(host) != before
    paper(host, 1, {"Fox": 100, "Owl": 80, "Elk": 80, "Wren": 10})
    assert ladder(host) == before


def test_a_correction_and_a_change_of_group_reach_the_ladder(host):
    match = begin(host, "Fox", "Owl", target=20)
    type_hand(host, {"Fox": (10, 0), "Owl": (4, 1)}, "Fox")
    assert ladder(host) == {}
    hand = type_hand(host, {"Fox": (12, 0), "Owl": (10, 1)}, "Fox")
    fox = ladder(host)["Fox"]
    assert (fox["wins"], fox["calls"], fox["points_a_hand"]) == (1, 2, 11)
    decide(host, hand, recount("Owl", 40, 1)).raise_for_status()
    host.put(f"/matches/{match}/group", json={"group": "Home"}).raise_for_status()
    assert [(name, r["wins"]) for name, r in ladder(host, group="home").items()] == [
        ("Owl", 1),
        ("Fox", 0),
    ]
    best = host.get(f"/people/{people(host)['Owl']}").json()["best_hand"]
    assert (best["points"], best["hand"]) == (38, hand)


def test_a_players_form_and_head_to_head_leave_out_their_partner(host, season):
    career = host.get(f"/people/{people(host)['Fox']}", params={"group": "Club"}).json()
    assert [(m["place"], m["of"]) for m in career["form"]] == [(2, 2), (1, 4)]
    met = {o["name"]: (o["matches"], o["ahead"], o["behind"]) for o in career["head_to_head"]}
    assert met == {"Owl": (2, 1, 1), "Elk": (2, 1, 1), "Wren": (1, 1, 0)}
    assert career["on_camera"] is None


def test_every_match_is_in_one_csv_and_names_stay_text(host, season):
    paper(host, 10, {"=1+1": 9, "Zoë, Jr.": 3}, "@home")
    table = rows(host.get("/results.csv"))
    assert [row["place"] for row in table[:4]] == ["1", "2", "2", "4"]
    assert {row["team"] for row in table[4:8]} == {"Fox & Wren", "Owl & Elk"}
    assert [(r["player"], r["group"]) for r in table[-2:]] == [
        ("'=1+1", "'@home"),
        ("Zoë, Jr.", "'@home"),
    ]
