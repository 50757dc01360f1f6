"""Who was first: which card is meant, when it is said, and what judging again changes."""

import math

import pytest
from made_up import FOX, HARE, OWL, add_hand, play, race, revise, seat_the_players
from serving import begin, decide, type_hand

from referee.game.events import VERDICT_S
from referee.night.hands import rejudging

ACE, TWO = play(1, "AS", HARE), race(3, "2S", (FOX, OWL), FOX)


@pytest.fixture
def store(night):
    seat_the_players(night.store)
    return night.store


def quarrel(host):
    return host.get("/board").json()["quarrel"]


def ask(host):
    host.post("/quarrel").raise_for_status()
    return quarrel(host)


def shown(asked):
    landing = asked["landings"][asked["shown"]]
    return landing["type"], landing["card"]


@pytest.mark.parametrize(
    ("later", "meant"),
    [
        ([], ("race", "2S")),
        ([play(4 + n / 2, f"{n + 3}S", HARE) for n in range(7)], ("race", "2S")),
        ([play(60, "3S", HARE)], ("play", "3S")),
        ([play(60, "3S", HARE), play(61, "4S", OWL, inferred=True)], ("play", "3S")),
        ([*race(6, "3S", (OWL, HARE), None)], ("race", "3S")),
    ],
)
def test_the_latest_race_is_meant_unless_play_has_long_gone_on(host, store, later, meant):
    add_hand(store, [ACE, *TWO, *later])
    asked = ask(host)
    assert shown(asked) == meant
    offered = [(landing["type"], landing["card"]) for landing in asked["landings"]]
    assert ("race", "2S") in offered and ("play", "2S") not in offered


def test_there_is_nothing_to_ask_of_a_typed_hand(host):
    begin(host, "Fox")
    type_hand(host, {"Fox": (1, 0)})
    assert "no card land" in host.post("/quarrel").json()["detail"]
    assert quarrel(host) is None


def test_nothing_is_said_until_the_last_card_has_had_time_for_its_verdict(
    host, night, store, monkeypatch
):
    def watched_to(t):
        monkeypatch.setattr(night, "watched_to", lambda _: t)
        store.set()
        return quarrel(host)

    hand = add_hand(store, [ACE, TWO[0]])
    watched_to(3)
    assert ask(host)["landings"] == []
    assert watched_to(3 + VERDICT_S)["landings"] == []
    revise(store, hand, [ACE, *TWO, play(5, "3S", HARE)])
    assert shown(quarrel(host)) == ("race", "2S")
    assert [landing["card"] for landing in watched_to(math.inf)["landings"]] == ["2S", "AS"]


def test_the_answer_stays_as_it_was_until_it_is_dismissed(host, store):
    hand = add_hand(store, [ACE, *TWO])
    asked = ask(host)
    revise(store, hand, [ACE, *race(3, "2S", (FOX, OWL), None), *race(9, "3S", (OWL, HARE), OWL)])
    assert ask(host) == asked
    add_hand(store, [ACE])
    now = quarrel(host)
    assert (now["landings"], now["past_hand"]["id"]) == (asked["landings"], hand)

    decide(host, hand, {"kind": "race", "at": asked["landings"][0]["at"], "winner": "Owl"})
    told = quarrel(host)["landings"][0]
    assert (told["first"], told["ruling"]["winner"]) == ("Fox", "Owl")
    path = f"/quarrel/{asked['id']}"
    assert host.put(path, json={"shown": 2}).status_code == 400
    host.put(path, json={"shown": 1}).raise_for_status()
    assert shown(quarrel(host)) == ("play", "AS")

    host.delete(path).raise_for_status()
    assert quarrel(host) is None
    later = ask(host)
    host.delete(path).raise_for_status()
    assert (quarrel(host), host.put(path, json={"shown": 0}).status_code) == (later, 409)


@pytest.mark.parametrize("leave", [lambda h: begin(h, "Elk"), lambda h: h.delete("/matches/1")])
def test_a_quarrel_goes_with_its_match(host, store, leave):
    add_hand(store, [ACE, *TWO])
    assert ask(host)
    leave(host)
    assert quarrel(host) is None


def test_judging_again_tells_which_verdicts_changed(host, store, monkeypatch):
    def judged_as(events):
        anew = store.hands.get(hand).logged.revised(events)
        monkeypatch.setattr(rejudging, "judge_video", lambda *_: anew)
        rejudging.judge_again(store, hand, lambda frames, _: frames)
        return host.get(f"/hands/{hand}").json()["changed_verdicts"]

    three, four = race(5, "3S", (OWL, HARE), OWL), race(7, "4S", (FOX, HARE), HARE)
    hand = add_hand(store, [ACE, *TWO, *three, four[0]])
    assert host.get(f"/hands/{hand}").json()["changed_verdicts"] is None
    assert judged_as([ACE, *race(3.1, "2S", (OWL, FOX), FOX), *three, four[0]]) == []
    assert judged_as([ACE, *race(3, "2S", (FOX, OWL), None), three[0], *four]) == [
        "The 2♠ at 0:03.0: too close to call between Fox and Owl. "
        "Before: Fox was first, ahead of Owl.",
        "The 3♠ at 0:05.0: no race is seen now. Before: Owl was first, ahead of Hare.",
        "The 4♠ at 0:07.0: Hare was first, ahead of Fox. Before: no race was seen.",
    ]
