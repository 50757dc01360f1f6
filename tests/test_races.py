"""Races in scripted hands. The stream sees them flawlessly, and the second look sees a film."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scripted import MIDDLE, centers, opened

from referee.game.cards import DECK
from referee.game.events import VERDICT_S, Play, Race
from referee.ledger.report import report
from referee.table.observations import Bringing
from referee.tracking.second_looks import SecondLook
from referee.tracking.tracker import Tracker
from referee.vision.reel import KEPT_S, Reel, packed

FILMED_S = (2.6, 6.8)


def judged(script, seconds=7, fps=30):
    observations = script.observations(seconds)
    return report(script.followed(observations, look=script.filmed(FILMED_S, fps).bringings))


def raced(margin_s, **rules):
    script = opened(**rules)
    script.play("Hare", "2S", 4)
    script.offer("Owl", "2S", 4 + margin_s)
    return script


@pytest.mark.parametrize(("margin_ms", "fps"), [(120, 30), (200, 15), (700, 30)])
def test_a_race_gives_the_first_player_and_the_margin(margin_ms, fps):
    told = judged(raced(margin_ms / 1000), fps=fps)
    (race,) = told.races
    assert (race.players, race.first, race.wrong_card_stayed) == (("Hare", "Owl"), "Hare", False)
    assert race.margin_ms == pytest.approx(margin_ms, abs=race.uncertainty_ms)
    assert race.uncertainty_ms < 100 and race.t == pytest.approx(4, abs=0.04)
    assert centers(told) == [1, 0, 1, 0]


def test_each_arm_is_followed_to_the_pile():
    (race,) = judged(raced(0.4)).races
    assert [arm.player for arm in race.arms] == ["Hare", "Owl"]
    for arm, arrived in zip(race.arms, (4, 4.4), strict=True):
        away = {t: math.dist(tip, MIDDLE.point) for t, *tip in arm.path}
        assert min(t for t, mm in away.items() if mm < 60) == pytest.approx(arrived, abs=0.12)
        assert max(away.values()) > 300


def test_an_arm_that_is_traced_to_the_wrong_seat_for_a_moment_keeps_its_name():
    def swapped(arm):
        return replace(arm, player={"Owl": "Hare", "Hare": "Owl"}.get(arm.player, arm.player))

    script = raced(0.4)
    seen = script.observations(7)
    muddled = [replace(s, arms=(*map(swapped, s.arms),)) if 3.95 < s.t < 4.05 else s for s in seen]
    (race,), (same,) = script.judge(seen).races, script.judge(muddled).races
    assert same.arms == race.arms != ()


def test_a_dead_heat_is_too_close_to_call_and_the_card_that_stayed_scores():
    told = judged(raced(0.005))
    assert told.races[0].first is None
    assert centers(told) == [1, 0, 1, 0]


def test_both_cards_of_a_dead_heat_may_stay():
    script = opened(close_race="both-stay")
    script.play("Hare", "2S", 4)
    script.play("Owl", "2S", 4.005)
    assert centers(judged(script)) == [1, 1, 1, 0]


def test_the_wrong_player_taking_their_card_back_is_noticed():
    script = opened()
    script.offer("Hare", "2S", 4)
    script.play("Owl", "2S", 4.25)
    told = judged(script)
    assert (told.races[0].first, told.races[0].wrong_card_stayed) == ("Hare", True)
    assert centers(told) == [1, 1, 0, 0]


def test_a_hand_loses_to_a_card_that_landed_before_it_left():
    script = raced(0.7)
    script.play("Fox", "3S", 5.55)
    assert [(str(r.card), r.players) for r in judged(script, 8).races] == [("2S", ("Hare", "Owl"))]


def test_hovering_beside_the_pile_is_no_race():
    script = opened()
    script.play("Hare", "2S", 4)
    script.offer("Owl", "3S", 4.1, MIDDLE.moved(70, 70))
    assert not judged(script, 8).races


def test_an_arm_that_comes_without_the_card_is_no_rival():
    script = opened()
    script.play("Hare", "2S", 4)
    script.reach("Owl", 4.2, MIDDLE)
    assert not judged(script, 8).races


def test_the_next_card_of_a_quick_run_is_no_rival():
    script = opened()
    script.play("Hare", "2S", 4, stay=0.1)
    script.play("Owl", "3S", 4.35)
    told = judged(script, 8)
    assert (centers(told), told.races) == ([1, 1, 1, 0], ())


def test_a_verdict_is_said_once_and_in_time_and_stands_whatever_shows_later():
    script = raced(0.25)
    script.offer("Hare", "2S", 9, MIDDLE.moved(200, 0))  # so the card can't have been Hare's
    observations = script.observations(14)
    tracker = Tracker(script.venue.table, script.rules, look=script.filmed(FILMED_S).bringings)
    said = {}
    for observation in observations:
        tracker.see(observation)
        said.setdefault(tuple(tracker.hand.events(Race)), observation.t)
    (none, _), ((race,), t) = said.items()
    assert (none, race.first) == ((), "Hare") and 4.25 < t <= 4 + VERDICT_S + 0.1
    hand = tracker.finish()
    assert [entry.event for entry in hand.entries if isinstance(entry.event, Race)] == [race]
    assert report(hand).races == (race,)


def test_without_pictures_the_card_underneath_says_who_was_first():
    (race,) = raced(0.2).judged(7).races
    assert (race.players, race.first, race.margin_ms) == (("Hare", "Owl"), "Hare", None)


def test_the_second_look_tells_whose_a_card_is_when_the_stream_cannot():
    script = opened()
    script.play("Owl", "2S", 4, unseen=True)
    seen = [replace(s, arms=()) for s in script.observations(7)]
    blind = dict(script.judge(seen).plays[-1].odds)
    looked = report(script.followed(seen, look=script.filmed(FILMED_S).bringings)).plays[-1]
    assert blind["Owl"] < 0.6 and looked.player == "Owl" and dict(looked.odds)["Owl"] > 0.7


def test_a_mistaken_second_look_does_not_outweigh_a_card_that_was_seen_to_leave_its_layout():
    script = opened()
    script.play("Hare", "2S", 4)
    hand = script.followed(
        script.observations(7), look=lambda *_: [Bringing("Owl", 4, 0.01, 12, -9)]
    )
    assert (centers(report(hand)), report(hand).races) == ([1, 0, 1, 0], ())


def test_a_long_quick_run_is_timed_in_order_though_the_stream_has_two_cards_at_once():
    times = [0.3 * number for number in range(13)]
    look = SecondLook([Bringing("Fox", t, 0.01, 8, -8) for t in times])
    streamed = [*times[:5], times[4], *times[6:]]
    plays = [Play(t, 1, card, "Fox") for t, card in zip(streamed, DECK, strict=False)]
    unseen = Play(9, 1, DECK[13], "Fox")
    assert look.landings([*plays, unseen]) == dict(zip(plays, look.brought, strict=True))


def test_the_reel_forgets_what_is_old():
    table = opened().venue.table
    reel = Reel(table)
    picture = packed(np.zeros((*reel.grid.size[::-1], 3), np.uint8))
    for t in range(int(KEPT_S) + 10):
        reel.add(t, picture)
    assert reel.bringings(table, MIDDLE.point, 2, 5) is None
    assert reel.bringings(table, MIDDLE.point, KEPT_S, KEPT_S + 3) == []
