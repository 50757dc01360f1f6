"""A match is not won, and not rated, while a doubt could change its winner."""

import pytest
from serving import begin, current, decide, type_hand

from referee.game.cards import DECK
from referee.game.events import Call, NertzCount, Phase, PhaseChange, Play
from referee.night.hands.seats import new_hand
from referee.storage.season import Season


@pytest.fixture
def watched(night):
    """Stores a hand in which Fox has 5 or 4, and Owl has 3 or 4."""

    def store_one():
        store, odds = night.store, (("Seat 1", 0.8), ("Seat 2", 0.2))
        events = [Play(n, 1, DECK[n], "Seat 1" if n < 4 else "Seat 2") for n in range(7)]
        events += [Play(8, 1, DECK[7], "Seat 1", odds=odds), PhaseChange(9, Phase.CALLED)]
        events += [NertzCount(8, "Seat 1", 0), NertzCount(8, "Seat 2", 0), Call(9, "Seat 1", True)]
        match = store.filmed_match
        number = store.hands.add(match.id, new_hand(match.record, None, 0), finished=True)
        store.hands.log(number, store.hands.get(number).logged.revised(events))
        return number

    return store_one


def rated(night):
    return [rung.name for rung in night.store.seasons.ladder(Season()) if rung.matches]


@pytest.mark.parametrize(("center", "winners"), [(5, ["Fox"]), (4, [])])
def test_a_win_waits_for_the_count_that_decides_it(host, night, watched, center, winners):
    begin(host, "Fox", "Owl", target=5)
    hand = watched()
    match = current(host)
    assert (match["winners"], match["pending"], match["over"]) == ([], ["Fox"], True)
    assert (match["decider"]["hand"], rated(night)) == (hand, [])
    asked = match["decider"]["player"]  # one card is in doubt, so either count tells both
    count = {"Fox": center, "Owl": 8 - center}[asked]
    decide(host, hand, {"kind": "center", "player": asked, "center": count}).raise_for_status()
    match = current(host)
    assert (match["winners"], match["pending"], match["decider"]) == (winners, [], None)
    assert bool(rated(night)) == bool(winners)


def test_a_doubt_that_cannot_change_the_winner_holds_nothing_up(host, watched):
    begin(host, "Fox", "Owl", target=20)
    watched()
    type_hand(host, {"Fox": (30, 0), "Owl": (1, 0)})
    assert current(host)["winners"] == ["Fox"]


def test_a_doubt_in_an_earlier_hand_holds_up_a_narrow_win(host, watched):
    begin(host, "Fox", "Owl", target=20)
    first = watched()
    type_hand(host, {"Fox": (30, 0), "Owl": (31, 0)})
    assert (current(host)["pending"], current(host)["decider"]["hand"]) == (["Fox"], first)


def test_the_next_hand_begins_a_new_match_and_the_win_can_be_settled_later(host, watched):
    first = begin(host, "Fox", "Owl", target=5)
    watched()
    type_hand(host, {"Fox": (1, 0), "Owl": (2, 0)})
    assert (current(host)["id"], current(host)["totals"]) == (first + 1, {"Fox": 1, "Owl": 2})
    assert current(host)["pending_before"] == first
    host.post(f"/matches/{first}/finish").raise_for_status()
    assert host.get(f"/matches/{first}").json()["winners"] == ["Fox"]


def test_a_win_is_pending_if_someone_else_may_have_got_there_a_hand_sooner(host, watched):
    begin(host, "Fox", "Owl", target=6)
    type_hand(host, {"Fox": (0, 0), "Owl": (2, 0)})
    first = watched()
    type_hand(host, {"Fox": (30, 0), "Owl": (0, 0)})
    pending, decider = current(host)["pending"], current(host)["decider"]
    assert (pending, decider["hand"], decider["player"]) == (["Fox"], first, "Owl")
    assert decider["question"]["hand"] == first


def test_a_count_that_no_deck_could_give_is_refused(host):
    begin(host, "Fox", "Owl")
    hand = type_hand(host, {"Fox": (1, 0), "Owl": (2, 7)})
    answer = decide(host, hand, {"kind": "center", "player": "Owl", "center": 52})
    assert "Owl has 59 cards" in answer.json()["detail"]
