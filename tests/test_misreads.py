"""Cards that are misread or unreadable, on made-up observations."""

from dataclasses import replace

import pytest
from scripted import (
    MIDDLE,
    RIGHT,
    Script,
    fouls,
    misread,
    opened,
    plays,
)

from referee.game.cards import Card


def test_an_ace_that_could_not_be_read_is_inferred_from_the_two_however_late():
    script = Script()
    script.play("Fox", "AS", 2)
    script.play("Owl", "2S", 14)
    judged = script.judge(misread(script.observations(17), "AS", card=None))
    assert plays(judged) == [("Fox", "AS", 1), ("Owl", "2S", 1)]
    assert judged.plays[0].inferred and not judged.fouls


@pytest.mark.parametrize(
    ("confidence", "ace", "foul"), [(0.8, "AC", []), (0.99, "AS", ["wrong-card"])]
)
def test_the_two_settles_an_unclear_ace_but_not_a_clear_one(confidence, ace, foul):
    script = Script()
    script.play("Fox", "AS", 2)
    script.play("Owl", "2C", 4)
    judged = script.judge(misread(script.observations(7), "AS", confidence=confidence))
    assert (str(judged.plays[0].card), [kind for _, kind in fouls(judged)]) == (ace, foul)


@pytest.mark.parametrize(
    ("seen", "confidence", "foul"),
    [("9S", 0.8, False), ("2C", 0.8, False), ("9S", 0.99, True), ("9H", 0.8, True)],
)
def test_its_neighbours_settle_an_unclear_card_that_resembles_the_right_one(seen, confidence, foul):
    script = opened()
    script.play("Owl", "2S", 4)
    script.play("Hare", "3S", 6)
    observations = misread(
        script.observations(9), "2S", card=Card.parse(seen), confidence=confidence
    )
    judged = script.judge(observations)
    assert (plays(judged)[1], bool(judged.fouls)) == (("Owl", seen if foul else "2S", 1), foul)


def test_a_reading_that_gives_way_at_once_to_the_next_card_was_a_misreading():
    script = opened()
    script.play("Owl", "2S", 4)
    observations = script.observations(7)
    index = next(
        i
        for i, s in enumerate(observations)
        for k in s.patches
        for c in k.cards
        if c.name == "2S" and s.t > 4
    )
    wrong = misread(observations, "2S", card=Card.parse("9S"), confidence=0.94)[index]
    right = misread(observations, "2S", confidence=0.89)
    right[index : index + 2] = wrong, replace(right[index + 1], patches=right[index].patches)
    judged = script.judge(right)
    assert (plays(judged)[1:], fouls(judged)) == ([("Owl", "2S", 1)], [])


@pytest.mark.parametrize(
    ("confidence", "seconds"), [(0.9, 5), (0.99, 8)], ids=["unclear", "belied"]
)
def test_an_ace_that_its_player_has_already_laid_is_the_other_of_its_color(confidence, seconds):
    script = opened()
    script.play("Fox", "AC", 4, RIGHT)
    script.play("Owl", "2C", 6.5, RIGHT)
    observations = misread(
        script.observations(seconds), "AC", card=Card.parse("AS"), confidence=confidence
    )
    judged = script.judge(observations)
    assert not judged.fouls
    assert plays(judged)[:2] == [("Fox", "AS", 1), ("Fox", "AC", 2)]


def test_a_faint_reading_as_a_pile_is_picked_up_is_no_play():
    script = opened()
    script.play("Owl", "2S", 4)
    script.reach("Hare", 7, MIDDLE, takes=script.piece("Owl", "2S"))
    observations = script.observations(9)
    faint = misread(observations, "2S", card=Card.parse("3S"), confidence=0.68)
    judged = script.judge(f if s.t > 7 else s for s, f in zip(observations, faint, strict=True))
    assert plays(judged) == [("Fox", "AS", 1), ("Owl", "2S", 1)]
