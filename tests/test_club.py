"""A club's night: members, several tables, the end of a match, adjustments and paper."""

import csv
import datetime as dt
import io

import pytest
from serving import begin, change, current, decide, recount, type_hand

YESTERDAY = str(dt.date.today() - dt.timedelta(1))


def roster(*names):
    return [dict(zip(("player", "partner"), n.split(" & "), strict=False)) for n in names]


def score(host, match, points):
    counts = [{"player": name, "center": n, "nertz_left": 0} for name, n in points.items()]
    return host.post("/hands", params={"match": match}, json={"counts": counts})


def deal(host, *tables, **more):
    host.post("/tables", json={"tables": [roster(*t) for t in tables], **more}).raise_for_status()
    return open_tables(host)


def open_tables(host):
    return {int(n): match["id"] for n, match in host.get("/board").json()["tables"].items()}


def people(host):
    return {person["name"]: person["id"] for person in host.get("/people").json()}


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_a_member_stays_listed_without_playing_and_brings_their_handicap(host):
    wren = host.post("/people", json={"name": "Wren"}).json()["id"]
    assert host.post("/people", json={"name": "wren "}).json()["id"] == wren
    host.patch(f"/people/{wren}", json={"handicap": 7}).raise_for_status()
    begin(host, "Fox", "Owl")
    assert "Wren" in people(host)
    tables = deal(host, ["Fox", "Owl"], ["Wren", "Elk"])
    assert host.get(f"/matches/{tables[2]}").json()["rules"]["handicaps"] == {"Wren": 7}
    host.patch(f"/people/{wren}", json={"handicap": None}).raise_for_status()
    assert host.get(f"/matches/{tables[2]}").json()["rules"]["handicaps"] == {}


def test_each_table_keeps_its_own_score_and_the_camera_stays_with_one(host):
    tables = deal(host, ["Fox", "Owl"], ["Elk & Wren", "Hare"], rules={"target": 20}, group="Club")
    score(host, tables[2], {"Elk & Wren": 25, "Hare": 3}).raise_for_status()
    assert (current(host)["id"], current(host)["played"]) == (tables[1], 0)
    again = host.post("/matches/again", params={"match": tables[2]}).json()["id"]
    assert open_tables(host) == {1: tables[1], 2: again}
    assert current(host)["id"] == tables[1]
    assert host.get(f"/matches/{again}").json()["group"] == "Club"
    host.post(f"/matches/{again}/resume").raise_for_status()
    assert (current(host)["id"], open_tables(host)) == (again, {1: tables[1], 2: again})
    score(host, tables[1], {"Fox": 4, "Owl": 9}).raise_for_status()
    night = [(match["table_number"], match["winners"]) for match in host.get("/night").json()]
    assert night == [(1, []), (2, ["Elk & Wren"])]
    host.delete(f"/matches/{tables[1]}").raise_for_status()
    assert open_tables(host) == {2: again}


def test_nobody_is_dealt_to_two_tables(host):
    answer = host.post("/tables", json={"tables": [roster("Fox", "Owl"), roster("fox", "Elk")]})
    assert (answer.status_code, people(host)) == (400, {})


def test_a_set_number_of_hands_takes_no_notice_of_the_target(host):
    match = begin(host, "Fox", "Owl", hands=2, target=10)
    score(host, match, {"Fox": 30, "Owl": 20})
    assert (current(host)["winners"], current(host)["hand_limit"]) == ([], 2)
    score(host, match, {"Fox": 0, "Owl": 10})
    assert current(host)["level"] == ["Fox", "Owl"]
    score(host, match, {"Fox": 1, "Owl": 2})
    assert current(host)["winners"] == ["Owl"]


def test_a_match_that_is_finished_now_goes_to_the_leader_and_can_go_on(host):
    match = begin(host, "Fox", "Owl")
    assert "nobody leads" in host.post(f"/matches/{match}/finish").json()["detail"]
    hand = type_hand(host, {"Fox": (9, 0), "Owl": (4, 0)})
    host.post(f"/matches/{match}/finish").raise_for_status()
    assert current(host)["winners"] == ["Fox"]
    decide(host, hand, recount("Owl", 14, 0)).raise_for_status()
    change(host, "Fox", "Owl", rules={"bonus": 5}).raise_for_status()
    assert current(host)["winners"] == ["Owl"]
    host.delete(f"/matches/{match}/finish").raise_for_status()
    assert current(host)["winners"] == []


def test_games_of_one_hand_roll_on_with_a_tally(host):
    first = begin(host, "Fox", "Owl", target=None)
    for points in ({"Fox": 9, "Owl": 1}, {"Fox": 2, "Owl": 8}, {"Fox": 7, "Owl": 3}):
        score(host, current(host)["id"], points).raise_for_status()
    assert current(host)["tally"] == {"Fox": 2, "Owl": 1}
    assert [match["tally"] for match in host.get("/night").json()] == [{"Fox": 2, "Owl": 1}]
    assert score(host, first, {"Fox": 1, "Owl": 0}).status_code == 409


def test_a_game_played_alone_is_no_win_in_the_tally(host):
    score(host, begin(host, "Fox", target=None), {"Fox": 9}).raise_for_status()
    assert (current(host)["played"], current(host)["tally"]) == (1, {"Fox": 0})
    change(host, "Fox", "Owl", rules={"target": None}).raise_for_status()
    score(host, current(host)["id"], {"Fox": 2, "Owl": 8}).raise_for_status()
    assert current(host)["tally"] == {"Fox": 0, "Owl": 1}


def test_an_adjustment_can_decide_a_match_and_is_on_its_sheet(host):
    match = begin(host, "Fox", "Owl", target=30)
    score(host, match, {"Fox": 31, "Owl": 30})
    made = {"player": "fox", "points": -5, "reason": "=misdeal"}
    number = host.post(f"/matches/{match}/adjustments", json=made).json()["id"]
    assert (current(host)["totals"], current(host)["winners"]) == ({"Fox": 26, "Owl": 30}, ["Owl"])
    last = rows(host.get(f"/matches/{match}/scores.csv"))[-1]
    assert (last["player"], last["adjustment"], last["reason"]) == ("Fox", "-5", "'=misdeal")
    host.delete(f"/matches/{match}/adjustments/{number}").raise_for_status()
    assert current(host)["winners"] == ["Fox"]


@pytest.mark.parametrize(
    ("points", "a_hand"),
    [
        ({"totals": {"Fox": 40, "Owl": 104}}, None),
        ({"hands": [{"Fox": -10, "Owl": 104}, {"Fox": 50}]}, 104),
    ],
)
def test_a_match_from_paper_has_its_date_and_leaves_the_table_alone(host, points, a_hand):
    playing = begin(host, "Elk", "Wren")
    sheet = {"date": YESTERDAY, "roster": roster("Fox", "Owl"), "group": "Club", **points}
    match = host.post("/matches/paper", json=sheet).raise_for_status().json()["id"]
    assert current(host)["id"] == playing
    assert host.get(f"/matches/{match}/scores.json").json()["winners"] == ["Owl"]
    first = rows(host.get("/results.csv"))[0]
    assert (first["date"], first["player"], first["place"]) == (YESTERDAY, "Owl", "1")
    assert host.get("/ladder").json()[0]["points_a_hand"] == a_hand
    sheet |= {"hands": [], "totals": {"Fox": 140, "Owl": 104}}
    host.put(f"/matches/{match}/paper", json=sheet).raise_for_status()
    assert host.get("/ladder").json()[0]["name"] == "Fox"


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"totals": {"Fox": 4}}, "no points for Owl"),
        ({"totals": {"Fox": 4, "Elk": 2}}, "Elk is not one of the players"),
        ({}, "either"),
        ({"totals": {"Fox": 4, "Owl": 2}, "date": "2999-01-01"}, "still to come"),
    ],
)
def test_a_paper_sheet_that_makes_no_sense_is_refused(host, sheet, cause):
    sheet = {"date": YESTERDAY, "roster": roster("Fox", "Owl")} | sheet
    assert cause in host.post("/matches/paper", json=sheet).json()["detail"]
    assert people(host) == {}


def test_two_entries_of_one_person_are_merged_with_all_that_they_played(host):
    match = begin(host, "Foxx", "Owl", target=20)
    score(host, match, {"Foxx": 12, "Owl": 5})
    host.post(f"/matches/{match}/adjustments", json={"player": "Foxx", "points": 1, "reason": "r"})
    change(host, "Fox", "Owl", rules={"target": 20}).raise_for_status()
    score(host, match, {"Fox": 9, "Owl": 5})
    ids = people(host)
    refused = host.post(f"/people/{ids['Owl']}/merge", json={"into": ids["Fox"]})
    assert "sat at one table" in refused.json()["detail"]
    host.post(f"/people/{ids['Foxx']}/merge", json={"into": ids["Fox"]}).raise_for_status()
    assert sorted(people(host)) == ["Fox", "Owl"]
    assert (current(host)["totals"], current(host)["winners"]) == ({"Fox": 22, "Owl": 10}, ["Fox"])


def test_rules_of_ones_own_are_kept_by_name(host):
    host.post("/presets", json={"name": "Ours", "rules": {"bonus": 7}}).raise_for_status()
    assert host.get("/board").json()["own_presets"]["Ours"]["bonus"] == 7
    assert host.post("/presets", json={"name": "standard", "rules": {}}).status_code == 400
    host.delete("/presets", params={"name": "ours"}).raise_for_status()
    assert host.get("/board").json()["own_presets"] == {}
