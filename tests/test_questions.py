"""How likely a score is, what the table is asked, and what follows from its answers."""

from dataclasses import replace
from pathlib import Path

import pytest
from serving import decide

from referee.game.cards import Card
from referee.game.decisions import Anchor, CenterCount, Credit, NertzLeft, Recount
from referee.game.documents import report_document
from referee.game.events import Call, Doubt, Glimpse, NertzCount, Phase, PhaseChange, Play
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.ledger.outcome import outcome

PLAYERS = ("Fox", "Owl", "Hare")
COUNTS = [NertzCount(150, "Fox", 0), NertzCount(150, "Owl", 4), NertzCount(150, "Hare", 6)]
CALLED = [PhaseChange(150, Phase.PLAYING), Call(170, "Fox", True), PhaseChange(170, Phase.CALLED)]
UNSURE_HAND = Path(__file__).parent / "formats" / "3" / "hand.zip"


def play(t, card, pile=1, **odds):
    return Play(
        t, pile, Card.parse(card), next(iter(odds)), (200.0 * pile, 0), odds=(*odds.items(),)
    )


def ruled(events, *decisions, counts=COUNTS):
    hand = Hand(PLAYERS, HouseRules()).revised([*events, *counts, *CALLED])
    return outcome(hand, decisions).report


def centers(report):
    return [score.count.center for score in report.scores]


def sure(report):
    return [score.sure for score in report.scores]


def test_a_doubt_with_no_measure_halves_a_score_that_has_a_small_risk_too():
    gap = Doubt(152, ("Hare",), "the video has a gap")
    report = ruled([play(153, "AS", Hare=0.97, Owl=0.03), gap])
    assert [s.probability for s in report.scores][1:] == pytest.approx([0.97, 0.48], abs=0.02)


def asked(report):
    return [(question.topic, question.player) for question in report.questions]


def test_a_score_is_sure_from_99_in_100():
    report = ruled([play(151, "AS", Fox=0.998, Owl=0.002), play(153, "2S", Hare=0.98, Owl=0.02)])
    assert [s.probability for s in report.scores] == pytest.approx([0.995, 0.975, 0.977], abs=1e-3)
    assert sure(report) == [True, False, False]
    assert [question.text for question in report.questions] == [
        "Owl, how many of your cards were in the center?"
    ]


def test_the_greatest_doubt_is_asked_first_and_what_is_nearly_sure_last():
    counts = [COUNTS[0], NertzCount(160, "Owl", 4, odds=((3, 0.02),)), COUNTS[2]]
    report = ruled([play(151, "AS", Fox=0.7, Hare=0.3)], counts=counts)
    assert [topic for topic, _ in asked(report)] == ["center", "nertz"]
    assert report.questions[1].text == "Owl, fan your Nertz pile. How many cards are left?"
    assert [left for left, _ in report.questions[1].answers] == [4, 3]


def test_one_count_is_asked_for_where_it_settles_two_players():
    plays = [play(151, "AS", Fox=0.8, Owl=0.2), play(153, "2S", Fox=0.9, Owl=0.1)]
    (question,) = ruled(plays).questions
    told = ruled(plays, CenterCount(player=question.player, center=question.answers[0][0]))
    assert (centers(told), sure(told), told.questions) == ([2, 0, 0], [True] * 3, ())


def test_two_copies_that_may_only_be_swapped_raise_no_question():
    report = ruled([play(151, "AS", Fox=0.5, Owl=0.5), play(151.2, "AS", 2, Owl=0.5, Fox=0.5)])
    assert (centers(report), sure(report), report.questions) == ([1, 1, 0], [True] * 3, ())


def test_one_answer_settles_another_copy_of_the_card():
    first, second = play(151, "AS", Fox=0.6, Owl=0.4), play(155, "AS", 2, Owl=0.7, Hare=0.3)
    report = ruled([first, second], Credit(at=Anchor.of(first), player="Owl"))
    assert [p.player for p in report.plays] == ["Owl", "Hare"]
    assert (centers(report), sure(report), report.questions) == ([0, 1, 1], [True] * 3, ())


@pytest.mark.parametrize(("answer", "expected"), [("Owl", [0, 1, 0]), (None, [0, 0, 0])])
def test_a_card_that_may_have_been_played_scores_only_if_the_table_says(answer, expected):
    glimpse = Glimpse(160, replace(play(160, "AH", Owl=1.0), chance=0.3))
    assert (centers(ruled([glimpse])), asked(ruled([glimpse]))) == ([0, 0, 0], [("center", "Owl")])
    told = ruled([glimpse], Credit(at=Anchor.of(glimpse.play), player=answer))
    assert (centers(told), sure(told)) == (expected, [True] * 3)


def test_a_nertz_pile_is_asked_about_and_its_answer_leaves_the_center_open():
    counts = [COUNTS[0], NertzCount(160, "Owl", 4, odds=((3, 0.3),)), COUNTS[2]]
    ace = [play(151, "AS", Fox=0.9, Owl=0.1)]
    assert ruled(ace, counts=counts).questions[0].player == "Owl"
    told = ruled(ace, NertzLeft(player="Owl", left=3), counts=counts)
    assert (told.scores[1].count.nertz_left, sure(told)) == (3, [False, False, True])
    assert [topic for topic, _ in asked(told)] == ["center"]


def test_nothing_is_asked_for_the_sake_of_players_who_have_counted():
    counted = [Recount(player=name, center=1, nertz_left=0) for name in ("Fox", "Owl")]
    assert ruled([play(151, "AS", Fox=0.6, Owl=0.4)], *counted).questions == ()


def test_doubts_give_times_in_the_hand_and_the_questions_are_data():
    gap = Doubt(161.6, ("Hare",), "the video has a gap of 2.0 seconds", timed=True)
    document = report_document(ruled([play(158.6, "7H", Fox=0.6, Owl=0.4), gap]))
    doubts = [score["doubts"] for score in document["scores"]]
    assert doubts[0] == doubts[1] == ["how many cards were in the center?"]
    assert doubts[2][0] == "the video has a gap of 2.0 seconds, at 0:08.0"
    assert {(q["kind"], q["player"], q["t"]) for q in document["questions"]} >= {
        ("center", "Hare", 170),
        ("nertz", "Hare", 170),
    }


def test_questions_are_answered_and_taken_back_through_the_routes(host):
    host.post("/hands/import", content=UNSURE_HAND.read_bytes()).raise_for_status()
    hand = host.get("/hands/1").json()
    question = hand["questions"][0]
    assert (question["player"], question["answers"][0]["answer"]) == ("Fox", 1)
    decide(host, 1, {"kind": "center", "player": "Fox", "center": 0}).raise_for_status()
    told = host.get("/hands/1").json()
    assert [score["center"] for score in told["scores"]] == [0, 2]
    assert told["undo"]["what"] == "Fox's count of 0 in the center"
    assert decide(host, 1, {"kind": "nertz", "player": "Owl", "left": 14}).status_code == 400
    host.post("/hands/1/undo").raise_for_status()
    assert host.get("/hands/1").json()["questions"] == hand["questions"]


def test_an_answer_goes_to_its_own_card_when_two_copies_land_at_once_side_by_side():
    first = play(151, "AS", Fox=0.6, Owl=0.4)
    second = replace(play(151, "AS", 2, Owl=0.6, Hare=0.4), place=(246.0, 0))
    report = ruled([first, second], Credit(at=Anchor.of(second), player="Hare"))
    assert {p.pile: p.player for p in report.plays} == {1: "Fox", 2: "Hare"}
