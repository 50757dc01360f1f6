"""Commands that are sent twice, sent late, or taken back."""

import pytest
from serving import begin, current, decide, recount, type_hand

COUNTS = {"counts": [recount("Fox", 10, 0), recount("Owl", 5, 8)], "caller": "Fox"}


@pytest.fixture
def hand(host):
    begin(host, "Fox", "Owl")
    return type_hand(host, {"Fox": (10, 0), "Owl": (5, 8)}, "Fox")


def fox(host):
    return current(host)["totals"]["Fox"]


def test_a_hand_that_is_added_again_after_a_lost_reply_counts_once(host):
    begin(host, "Fox", "Owl", target=10)
    key = {"Idempotency-Key": "one press"}
    answers = [host.post("/hands?match=1", json=COUNTS, headers=key).json() for _ in range(2)]
    assert answers == [{"id": 1}] * 2 and fox(host) == 10
    assert (
        host.post("/hands?match=1", json=COUNTS | {"caller": None}, headers=key).status_code == 409
    )


def test_a_command_that_was_refused_may_be_mended_and_sent_under_the_same_key(host):
    begin(host, "Fox", "Owl")
    key = {"Idempotency-Key": "one press"}
    assert host.post("/hands", json=COUNTS | {"caller": "Owl"}, headers=key).status_code == 400
    assert host.post("/hands", json=COUNTS, headers=key).status_code == 200


def test_undo_and_redo_say_what_they_are_for_and_act_on_nothing_else(host, hand):
    for center in (11, 12):
        decide(host, hand, recount("Fox", center, 0)).raise_for_status()
    undo = host.get(f"/hands/{hand}").json()["undo"]
    assert undo["what"] == "Fox's count of 12 in the center and 0 left"
    for verb, total in (("undo", 11), ("undo", 11), ("redo", 12), ("redo", 12)):
        host.post(f"/hands/{hand}/{verb}?change={undo['id']}").raise_for_status()
        assert fox(host) == total
    decide(host, hand, {"kind": "void"}).raise_for_status()
    assert host.post(f"/hands/{hand}/undo?change={undo['id']}").status_code == 409


def test_redo_goes_back_up_in_order_until_something_new_is_decided(host, hand):
    for center in (11, 12):
        decide(host, hand, recount("Fox", center, 0))
    for verb, total in (("undo", 11), ("undo", 10), ("redo", 11), ("redo", 12), ("undo", 11)):
        host.post(f"/hands/{hand}/{verb}").raise_for_status()
        assert fox(host) == total
    decide(host, hand, recount("Fox", 20, 0))
    assert host.post(f"/hands/{hand}/redo").json()["detail"] == "there is nothing to redo"


@pytest.mark.parametrize("wrong", [{"kind": "caller", "player": "Owl"}, recount("Fox", 10, 8)])
def test_a_correction_cannot_leave_the_caller_with_nertz_cards(host, hand, wrong):
    assert "can't be the caller with 8 Nertz cards left" in decide(host, hand, wrong).text
    both = recount("Fox", 10, 8), recount("Owl", 5, 0), {"kind": "caller", "player": "Owl"}
    decide(host, hand, *both).raise_for_status()
