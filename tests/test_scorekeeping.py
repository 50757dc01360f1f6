"""Matches with no camera, through the API."""

import csv
import io

import pytest
from serving import begin, type_hand


def totals(host):
    return host.get("/board").json()["match"]["totals"]


def test_a_win_ends_the_match_and_the_next_hand_begins_another(host):
    first = begin(host, "Fox", "Owl", target=30, bonus=10)
    type_hand(host, {"Fox": (20, 0), "Owl": (5, 4)}, "Fox")
    assert host.get(f"/matches/{first}").json()["winners"] == ["Fox"]
    type_hand(host, {"Fox": (1, 3), "Owl": (9, 0)}, "Owl")
    assert totals(host) == {"Fox": -5, "Owl": 19}
    assert len(host.get("/matches").json()["matches"]) == 2
    assert [(p["name"], p["wins"]) for p in host.get("/ladder").json()] == [("Fox", 1), ("Owl", 0)]


def test_players_join_and_leave_and_past_hands_keep_their_rules(host):
    begin(host, "Fox", "Owl")
    type_hand(host, {"Fox": (10, 0), "Owl": (5, 4)})
    change = {"roster": [{"player": "Owl"}, {"player": "Elk", "partner": "Wren"}]}
    host.put("/match", json=change | {"rules": {"penalty": 1}}).raise_for_status()
    type_hand(host, {"Owl": (5, 4), "Elk & Wren": (8, 0)})
    assert totals(host) == {"Fox": 10, "Owl": -2, "Elk & Wren": 8}
    host.put("/match", json=change | {"rules": {"penalty": 1}, "rescore": True})
    assert totals(host)["Owl"] == 2


def test_an_unfinished_match_is_resumed_and_the_last_line_up_is_one_tap(host):
    first = begin(host, "Fox", "Owl")
    type_hand(host, {"Fox": (10, 0), "Owl": (5, 4)})
    host.post("/matches/again").raise_for_status()
    assert totals(host) == {"Fox": 0, "Owl": 0}
    host.post(f"/matches/{first}/resume")
    assert totals(host) == {"Fox": 10, "Owl": -3}
    host.delete(f"/matches/{first}").raise_for_status()
    assert host.get("/board").json()["match"] is None


def test_corrections_are_undone_one_by_one_but_never_the_hand_itself(host):
    begin(host, "Fox", "Owl")
    hand = type_hand(host, {"Fox": (10, 0), "Owl": (5, 4)})
    recount = {"kind": "recount", "player": "Fox", "center": 12, "nertz_left": 0}
    for decision, total in ((recount, 12), ({"kind": "void"}, 0)):
        host.post(f"/hands/{hand}/decisions", json=[decision]).raise_for_status()
        assert totals(host)["Fox"] == total
    for status, total in ((204, 12), (204, 10), (400, 10)):
        assert host.post(f"/hands/{hand}/undo").status_code == status
        assert totals(host)["Fox"] == total


@pytest.mark.parametrize(
    ("counts", "caller", "cause"),
    [
        ({"Fox": (10, 0)}, None, "one count for each"),
        ({"Fox": (10, 2), "Owl": (1, 1)}, "Fox", "Fox"),
        ({"Fox": (50, 13), "Owl": (1, 1)}, None, "Fox"),
        ({"Fox": (1, 0), "Owl": (1, 1)}, "Elk", "Elk"),
    ],
)
def test_an_impossible_hand_is_refused_and_leaves_no_trace(host, counts, caller, cause):
    begin(host, "Fox", "Owl")
    lines = [{"player": name, "center": c, "nertz_left": n} for name, (c, n) in counts.items()]
    answer = host.post("/hands", json={"counts": lines, "caller": caller})
    assert answer.status_code == 400 and cause in answer.json()["detail"]
    assert host.get("/board").json()["match"]["hands"] == []


@pytest.mark.parametrize("names", [["Fox", "fox "], ["x" * 41], list("abcdefghijklm"), [" "]])
def test_a_bad_line_up_is_refused(host, names):
    assert host.post("/matches", json={"roster": [{"player": n} for n in names]}).status_code == 422


def test_names_stay_text_in_the_score_sheets(host):
    names = ["=SUM(A1)", 'Zoë, "Z"\'); DROP TABLE hands; --']
    match = begin(host, *names)
    type_hand(host, dict.fromkeys(names, (3, 2)))
    text = host.get(f"/matches/{match}/scores.csv").content.decode("utf-8-sig")
    rows = [(row["player"], row["total"]) for row in csv.DictReader(io.StringIO(text))]
    assert rows == [("'=SUM(A1)", "-1"), (names[1], "-1")]
    assert host.get(f"/matches/{match}/scores.json").json()["totals"] == dict.fromkeys(names, -1)


def test_a_renamed_player_keeps_their_points_and_one_who_left_stays_in_the_history(host):
    match = begin(host, "Fax", "Owl")
    type_hand(host, {"Fax": (10, 0), "Owl": (5, 4)}, "Fax")
    taken = {"roster": [{"player": "Owl"}], "renamed": {"Fax": "Owl"}}
    assert host.put("/match", json=taken).status_code == 400
    change = {"roster": [{"player": "Fox"}, {"player": "Fax"}], "renamed": {"Fax": "Fox"}}
    host.put("/match", json=change).raise_for_status()
    type_hand(host, {"Fox": (3, 0), "Fax": (1, 0)})
    assert totals(host) == {"Fox": 13, "Owl": -3, "Fax": 1}
    assert ",Fox,10,0,yes,10,10," in host.get(f"/matches/{match}/scores.csv").text
    people = host.get("/people").json()
    assert {person["name"]: person["matches"] for person in people} == dict.fromkeys(
        totals(host), 1
    )


def test_each_of_a_team_may_have_a_long_name(host):
    team = {"player": "a" * 40, "partner": "b" * 40}
    assert host.post("/matches", json={"roster": [team]}).status_code == 200


def test_a_name_typed_on_another_keyboard_keeps_its_points_and_its_history(host):
    composed, decomposed = "Jos\u00e9", "Jose\u0301"
    begin(host, composed, "Owl")
    type_hand(host, {decomposed: (10, 0), "Owl": (5, 4)}, decomposed)
    host.put("/match", json={"roster": [{"player": decomposed}]}).raise_for_status()
    type_hand(host, {composed: (10, 0)})
    assert totals(host) == {composed: 20, "Owl": -3}
    begin(host, decomposed)
    type_hand(host, {decomposed: (1, 0)})
    assert [person["matches"] for person in host.get("/people").json()] == [2, 1]


def test_a_player_who_returns_in_small_letters_is_the_same_unless_that_mends_the_name(host):
    begin(host, "Cal", "Owl")
    type_hand(host, {"Cal": (10, 0), "Owl": (5, 0)})
    for names in (["Owl"], ["Owl", "cal"]):
        host.put("/match", json={"roster": [{"player": name} for name in names]})
    assert totals(host) == {"Cal": 10, "Owl": 5}
    host.put("/match", json={"roster": [{"player": "CAL"}], "renamed": {"Cal": "CAL"}})
    assert totals(host) == {"CAL": 10, "Owl": 5}
