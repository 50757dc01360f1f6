"""A match's result survives corrections, and changes of its players and its rules."""

import csv
import io

import pytest
from serving import begin, change, current, decide, recount, type_hand


def play(host, *hands, names=("Fox", "Owl")):
    return [type_hand(host, dict(zip(names, counts, strict=True))) for counts in hands]


def sheet(host, match):
    return host.get(f"/matches/{match}/scores.json").json()


def rows(host, match):
    text = host.get(f"/matches/{match}/scores.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def wins(host):
    ladder = {rung["name"]: rung["wins"] for rung in host.get("/ladder").json()}
    return {p["name"]: ladder.get(p["name"], 0) for p in host.get("/people").json()}


@pytest.fixture
def won(host):
    match = begin(host, "Fox", "Owl", target=30)
    play(host, [(35, 0), (10, 2)])
    return match


def test_whoever_reached_the_target_first_wins_and_later_hands_add_nothing(host):
    match = begin(host, "Fox", "Owl")
    hands = play(
        host, [(35, 0), (30, 1)], [(32, 1), (30, 0)], [(30, 0), (32, 1)], [(10, 2), (20, 0)]
    )
    assert current(host)["winners"] == ["Owl"]
    decide(host, hands[1], recount("Fox", 37, 1)).raise_for_status()
    shown = current(host)
    assert (shown["winners"], shown["totals"]) == (["Fox"], {"Fox": 100, "Owl": 88})
    assert [hand["after_end"] for hand in shown["hands"]] == [False, False, False, True]
    assert [(row["after_end"], row["total"]) for row in rows(host, match)][-1] == ("yes", "88")
    host.post(f"/hands/{hands[1]}/undo").raise_for_status()
    assert current(host)["winners"] == ["Owl"]


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (("Fox", "Owl"), {"target": 200}),
        (("Fox", "Owl"), {"target": None, "level_at_target": "shared-win"}),
        (("Elk", "Owl"), {"target": 30}),
        (("Owl", "Fox"), {"target": 30}),
    ],
)
def test_a_change_after_the_win_is_for_the_next_match(host, won, players, rules):
    before = sheet(host, won), host.get(f"/matches/{won}").json()["roster"]
    change(host, *players, rules=rules).raise_for_status()
    assert (current(host)["winners"], current(host)["target"]) == (["Fox"], 30)
    play(host, [(1, 0), (2, 0)], names=players)
    assert current(host)["totals"] == dict(zip(players, (1, 2), strict=True))
    assert current(host)["target"] == rules["target"]
    assert (sheet(host, won), host.get(f"/matches/{won}").json()["roster"]) == before


def test_a_shared_win_is_not_erased_by_another_tie_rule(host):
    begin(host, "Fox", "Owl", target=10, level_at_target="shared-win")
    play(host, [(12, 0), (12, 0)])
    change(host, "Fox", "Owl", rules={"target": 10}).raise_for_status()
    assert current(host)["winners"] == ["Fox", "Owl"]


def test_a_target_that_was_set_wrongly_is_mended_by_rescoring(host, won):
    change(host, "Fox", "Owl", rules={"target": 100}, rescore=True).raise_for_status()
    assert (current(host)["winners"], current(host)["target"]) == ([], 100)


def test_a_new_name_shows_in_every_match_and_hand_and_changes_no_score(host, won):
    host.post("/matches/again").raise_for_status()
    fox = current(host)["people"]["Fox"]
    change(host, "Vixen", "Owl", relabelled={fox: "Vixen"}).raise_for_status()
    assert wins(host) == {"Vixen": 1, "Owl": 0}
    assert [score["player"] for score in host.get("/hands/1").json()["scores"]] == ["Vixen", "Owl"]
    decide(host, 1, recount("Vixen", 36, 0)).raise_for_status()
    assert sheet(host, won)["totals"] == {"Vixen": 36, "Owl": 6}
    refused = change(host, "owl", relabelled={fox: "owl"})
    assert refused.json()["detail"] == "someone else is named owl already"


def test_hands_that_someone_else_played_go_to_them_in_this_match_alone(host, won):
    play(host, [(5, 0), (3, 0)])
    change(host, "Elk", "Owl", renamed={"Fox": "Elk"}).raise_for_status()
    assert current(host)["totals"] == {"Elk": 5, "Owl": 3}
    assert host.get("/hands/2").json()["scores"][0]["player"] == "Elk"
    assert wins(host) == {"Fox": 1, "Elk": 0, "Owl": 0}


def test_partners_keep_their_points_as_teams_part_and_form(host):
    begin(host, "Fox")
    change(host, ("Fox", "Wren"), ("Owl", "Elk")).raise_for_status()
    play(host, [(20, 0), (5, 4)], names=("Fox & Wren", "Owl & Elk"))
    change(host, "Fox", "Owl").raise_for_status()
    assert current(host)["totals"] == {"Fox": 20, "Owl": -3, "Wren": 20, "Elk": -3}
    play(host, [(1, 0), (1, 0)])
    assert current(host)["left"] == ["Wren", "Elk"]
    change(host, ("Wren", "Fox"), ("Owl", "Hare")).raise_for_status()
    assert current(host)["totals"] == {"Wren & Fox": 21, "Owl & Hare": -2, "Elk": -3}


def test_a_winner_who_is_renamed_to_a_team_with_another_player_still_opens(host, won):
    change(host, ("Fox", "Owl"), renamed={"Fox": "Fox & Owl"}).raise_for_status()
    assert host.get(f"/matches/{won}").json()["totals"] == {"Fox & Owl": 35, "Owl": 6}
    host.post("/hands/import", content=host.get("/hands/1/export").content).raise_for_status()


def test_a_handicap_and_a_deck_are_remembered_with_their_person(host):
    begin(host, "Fox", "Owl", handicaps={"Fox": 7})
    play(host, [(1, 0), (1, 0)])
    change(host, "Elk", "Owl").raise_for_status()
    people = host.get("/people").json()
    assert {p["name"]: p["handicap"] for p in people} == {"Elk": None, "Owl": None, "Fox": 7}


def test_a_stale_form_saves_onto_its_own_match_or_not_at_all(host):
    first = begin(host, "Fox", "Owl")
    play(host, [(5, 0), (3, 0)])
    form = {"roster": [{"player": "Hare"}], "edition": current(host)["edition"]}
    begin(host, "Elk", "Wren")
    host.put(f"/match?match={first}", json=form).raise_for_status()
    assert list(current(host)["totals"]) == ["Elk", "Wren"]
    assert host.put(f"/match?match={first}", json=form).status_code == 409


def test_a_stale_page_changes_nothing_in_a_match_that_is_over(host, won):
    counts = [recount("Fox", 1, 0), recount("Owl", 1, 0)]
    assert host.post(f"/hands?match={won}", json={"counts": counts}).status_code == 409
    host.post("/matches/again").raise_for_status()
    assert host.put(f"/match?match={won}", json={"roster": [{"player": "Elk"}]}).status_code == 409


def test_hands_have_one_number_everywhere_and_kings_are_on_the_sheets(host):
    match = begin(host, "Fox", king_bonus=5)
    for kings in (0, 0, 2):
        host.post("/hands", json={"counts": [recount("Fox", 10, 0) | {"kings": kings}]})
    decide(host, 2, {"kind": "void"}).raise_for_status()
    assert [hand["number"] for hand in current(host)["hands"]] == [1, None, 2]
    assert host.get("/hands/3").json()["number"] == 2
    assert [(row["hand"], row["kings"]) for row in rows(host, match)] == [("1", "0"), ("2", "2")]
    assert sheet(host, match)["hands"][1]["scores"][0]["kings"] == 2


def test_leaders_who_are_level_at_the_target_are_named(host):
    begin(host, "Fox", "Owl", target=10)
    play(host, [(12, 0), (12, 0)])
    assert (current(host)["winners"], current(host)["level"]) == ([], ["Fox", "Owl"])


@pytest.mark.parametrize(
    ("lineup", "words"),
    [
        ({"rules": {"bonus": 10**6}}, "the caller's bonus can be at most 100,000"),
        ({"rules": {"target": 1.5}}, "the target must be a whole number"),
        ({"rules": {"handicaps": {"Fox": 0}}}, "a handicap must be at least 1"),
        ({"roster": [{"player": " "}]}, "a name can't be empty"),
    ],
)
def test_a_refusal_is_in_plain_words(host, lineup, words):
    answer = host.post("/matches", json={"roster": [{"player": "Fox"}]} | lineup)
    assert answer.json()["detail"] == words
