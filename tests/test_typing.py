"""Typed hands: one number a player, own counts from phones, and one hand added from two."""

import csv
import io

import pytest
from made_up import hand_in_doubt, seat_the_players
from serving import begin, change, current, decide, phone, recount, type_hand

from referee.night.hands import scorebook

TWELVE = [f"Bird {number}" for number in range(1, 13)]


def net(player, points):
    return {"kind": "net", "player": player, "points": points}


def add(client, seen=None, **points):
    counts = [net(*line) for line in points.items()]
    return client.post("/hands", json={"counts": counts, "seen": seen})


def test_one_number_a_player_is_a_sure_score_with_no_cards_made_up(host):
    match = begin(host, "Fox", "Owl", bonus=10)
    counts = [{"player": "Fox", "points": 22}, {"player": "owl", "points": -4}]
    host.post("/hands", json={"counts": counts, "caller": "Fox"}).raise_for_status()
    hand = host.get("/hands/1").json()
    assert [(s["center"], s["nertz_left"], s["points"], s["sure"]) for s in hand["scores"]] == [
        (None, None, 22, True),
        (None, None, -4, True),
    ]
    assert (hand["questions"], current(host)["totals"]) == ([], {"Fox": 22, "Owl": -4})
    sheet = host.get(f"/matches/{match}/scores.csv").content.decode("utf-8-sig")
    rows = [(row["center"], row["points"]) for row in csv.DictReader(io.StringIO(sheet))]
    assert rows == [("", "22"), ("", "-4")]
    again = host.post("/hands/import", content=host.get("/hands/1/export").content).json()["id"]
    assert [s["points"] for s in host.get(f"/hands/{again}").json()["scores"]] == [22, -4]


def test_points_are_corrected_swapped_and_replaced_by_counts(host):
    begin(host, "Fox", "Owl")
    add(host, Fox=8, Owl=-4).raise_for_status()
    decide(host, 1, net("Owl", 4)).raise_for_status()
    assert current(host)["totals"] == {"Fox": 8, "Owl": 4}
    assert decide(host, 1, {"kind": "center", "player": "Owl", "center": 3}).status_code == 400
    decide(host, 1, recount("Owl", 7, 1)).raise_for_status()
    assert current(host)["totals"] == {"Fox": 8, "Owl": 5}
    host.post("/hands/1/undo")
    host.put("/hands/1/seats", json={"seats": ["Owl", "Fox"]}).raise_for_status()
    assert current(host)["totals"] == {"Fox": 4, "Owl": 8}


@pytest.mark.parametrize("points", [53, -27])
def test_a_score_that_no_hand_gives_is_refused(host, points):
    begin(host, "Fox", "Owl")
    assert "from -26 to 52" in add(host, Fox=points, Owl=0).json()["detail"]
    assert current(host)["played"] == 0


def test_a_cameras_hand_takes_no_bare_points(host, night):
    seat_the_players(night.store)
    assert decide(host, hand_in_doubt(night.store), net("Fox", 3)).status_code == 400


@pytest.mark.parametrize(("game", "target"), [("Dutch Blitz", 75), ("Ligretto", 99)])
def test_twelve_play_a_game_with_a_pile_of_ten(host, game, target):
    begin(host, *TWELVE, **host.get("/board").json()["presets"][game])
    assert "from -20" in add(host, **dict.fromkeys(TWELVE, -21)).json()["detail"]
    type_hand(host, {name: (n, 10) for n, name in enumerate(TWELVE)})
    match = current(host)
    assert (match["target"], list(match["totals"].values())) == (target, list(range(-20, -8)))
    assert "a camera can follow 8" in host.post("/table/proposal").json()["detail"]
    assert change(host, *TWELVE, "One too many").status_code == 422


def test_a_hand_that_came_in_while_this_one_was_typed_may_be_the_same(host):
    begin(host, "Fox", "Owl")
    add(host, {"last_hand": 0}, Fox=8, Owl=-4).raise_for_status()
    answer = add(host, {"last_hand": 0}, Fox=8, Owl=4)
    assert (answer.status_code, answer.json()["twin"], current(host)["played"]) == (409, 1, 1)
    add(host, Fox=8, Owl=4).raise_for_status()
    assert current(host)["totals"] == {"Fox": 16, "Owl": 0}


def test_so_may_one_that_another_page_added_a_moment_before(host, monkeypatch):
    begin(host, "Fox", "Owl")
    type_hand(host, {"Fox": (8, 0), "Owl": (2, 3)})
    assert add(host, {"last_hand": 1}, Fox=8, Owl=-5).json()["twin"] == 1
    add(host, {"last_hand": 1, "added_here": True}, Fox=8, Owl=-4).raise_for_status()
    monkeypatch.setattr(scorebook, "SHORTEST_HAND_S", 0)
    add(host, {"last_hand": 2}, Fox=8, Owl=-4).raise_for_status()
    assert current(host)["played"] == 3


def hand_in(client, count, after=0, **more):
    return client.post("/matches/1/own-count", json={"count": count, "after": after} | more)


def test_players_enter_their_own_counts_once_the_host_allows_it(app, host):
    begin(host, "Fox", "Owl")
    fox, owl = phone(app, host, name="fox"), phone(app, host, name="Grandpa")
    assert hand_in(fox, net("Fox", 8)).status_code == 403
    host.patch("/settings", json={"own_counts": True})
    assert hand_in(fox, net("Owl", -20)).status_code == 403
    assert hand_in(owl, net("Owl", 1)).status_code == 403
    for points in (80, 9, 8):
        assert hand_in(fox, net("Fox", points)).status_code == (400 if points == 80 else 204)
    assert (current(host)["handed_in"], current(host)["played"]) == ([net("Fox", 8)], 0)
    owl.put("/me", json={"name": "Owl"}).raise_for_status()
    hand_in(owl, recount("Owl", 5, 2)).raise_for_status()
    assert (current(host)["handed_in"], current(host)["totals"]) == ([], {"Fox": 8, "Owl": 1})
    assert hand_in(fox, net("Fox", 9)).status_code == 409
    assert hand_in(fox, net("Fox", 9), after=1).json()["twin"] == 1
    hand_in(owl, net("Owl", 2), after=1, another=True).raise_for_status()
    decide(fox, 1, net("Fox", 9)).raise_for_status()
    assert decide(fox, 1, net("Owl", 0)).status_code == 403
    add(host, Fox=0, Owl=0).raise_for_status()
    assert decide(owl, 1, net("Owl", 30)).status_code == 403


def test_a_count_goes_with_its_player_and_not_into_a_later_hand(app, host):
    begin(host, "Fox", "Owl")
    host.patch("/settings", json={"own_counts": True})
    hand_in(phone(app, host), net("Owl", 3)).raise_for_status()
    change(host, "Fox", "Owlet", relabelled={current(host)["people"]["Owl"]: "Owlet"})
    assert current(host)["handed_in"] == [net("Owlet", 3)]
    add(host, Fox=1, Owlet=3).raise_for_status()
    assert current(host)["handed_in"] == []


def test_a_bonus_that_two_could_have_waits_for_the_scorekeeper(app, host):
    begin(host, "Fox", "Owl", bonus=10)
    host.patch("/settings", json={"own_counts": True})
    for name in ("Fox", "Owl"):
        hand_in(phone(app, host, name=name), recount(name, 5, 0)).raise_for_status()
    assert (len(current(host)["handed_in"]), current(host)["played"]) == (2, 0)


def test_a_player_answers_and_mends_only_what_is_asked_of_them(app, host, night):
    seat_the_players(night.store)
    hand = hand_in_doubt(night.store)
    hare, lynx = phone(app, host, name="Hare"), phone(app, host, name="Lynx")
    assert "Hare" in [asked["player"] for asked in host.get("/hands/1").json()["questions"]]

    def says(client, player, left):
        return decide(client, hand, {"kind": "nertz", "player": player, "left": left}).status_code

    assert (says(lynx, "Hare", 9), says(lynx, "Lynx", 0)) == (403, 403)
    assert decide(hare, hand, {"kind": "void"}).status_code == 403
    assert decide(hare, hand, recount("Hare", 30, 3)).status_code == 403
    assert (says(hare, "Hare", 3), says(hare, "Hare", 2)) == (204, 204)
    assert current(host)["totals"]["Hare"] == -2
    assert (says(host, "Hare", 3), says(hare, "Hare", 0)) == (204, 403)
