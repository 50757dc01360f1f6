"""Decks in other languages and colors, and ones that the referee doesn't know."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from pictures import RED, back, painted
from scripted import Script, fouls

from referee.capture.photos import png_of
from referee.game.cards import Card, Suit
from referee.game.indices import Language, marks_of
from referee.game.roster import Entrant
from referee.lab.simulation.art import ink
from referee.lab.simulation.art.editions import Edition
from referee.lab.simulation.art.faces import Cut, GeneratedDeck
from referee.lab.simulation.art.library import Library
from referee.ledger.report import report
from referee.night.hands.decks import lettering_of
from referee.table.faces import ANY_LETTERING, Face, Lettering
from referee.table.geometry import Pose
from referee.tracking.tracker import Tracker


def deck(**edition):
    return GeneratedDeck(np.random.default_rng(1), Library(), Cut.STANDARD, Edition(**edition))


@pytest.fixture
def read(referee, tmp_path):
    def read(faces, cards, *flags):
        pictures = [faces[Card.parse(c)] if isinstance(c, str) else c for c in cards]
        row = [(picture, Pose(55 + 80 * i, 150)) for i, picture in enumerate(pictures)]
        cv2.imwrite(str(tmp_path / "a.png"), painted(row, px_per_mm=2))
        found = referee("read", tmp_path / "a.png", "--json", *flags).json["cards"]
        return [card["card"] for card in found]

    return read


@pytest.mark.parametrize("language", Language)
def test_courts_of_every_language_need_no_flag_when_they_show_together(read, language):
    cards = ["JH", "QS", "KD", "AC"]
    assert read(deck(marks=marks_of(language)), cards) == cards


def test_a_lone_v_is_unreadable_until_the_language_is_given(read):
    dutch = deck(marks=marks_of(Language.DUTCH))
    assert read(dutch, ["QH", "5C"]) == [None, "5C"]
    assert read(dutch, ["QH"], "--indices", "nl") == ["QH"]
    assert read(dutch, ["QH"], "--indices", "FR") == ["JH"]


def test_an_unknown_language_is_refused(referee):
    referee("read", "a.jpg", "--indices", "xx").assert_refused("xx", "nl")


def test_aces_with_a_1_or_a_picture(read):
    marks = ("1", *marks_of(Language.FRENCH)[1:])
    cards = ["AH", "AS", "10D"]
    assert read(deck(marks=marks, pictured_aces=True), cards) == cards


def test_four_colors(read):
    inks = {Suit.DIAMONDS: ink.hsv(0.61, 0.9, 0.8), Suit.CLUBS: ink.hsv(0.36, 0.9, 0.55)}
    cards = ["4D", "QD", "9C", "KC"]
    assert read(deck(inks=inks), cards) == cards


def test_a_joker_with_a_star_is_no_ace(read):
    jokers = [deck().star_joker(np.random.default_rng(seed)) for seed in range(4)]
    assert list(filter(None, read(deck(), [*jokers, "AS"]))) == ["AS"]


def test_a_deck_with_strange_suits_is_unreadable(read):
    assert not any(read(deck(strange_suits=True), ["3H", "8S", "AD", "6C"]))


def test_a_clear_card_is_still_read_beside_a_deck_with_strange_suits(read):
    strange = [deck(strange_suits=True)[Card.parse(card)] for card in ("3H", "8S")]
    assert read(deck(), [*strange, "7D", "KC"]) == [None, None, "7D", "KC"]


def test_letters_of_both_languages_leave_a_v_open():
    king, queen = (Card.parse(name) for name in ("KS", "QS"))
    kings = [Face.of(king, language=one) for one in (Language.DUTCH, Language.FRENCH)]
    v = Face.of(queen, language=Language.DUTCH)
    assert ANY_LETTERING.told_by(kings[:1]).best(v) == (queen, pytest.approx(1, abs=0.03))
    assert ANY_LETTERING.told_by(kings).best(v)[1] == pytest.approx(0.5, abs=0.01)


def test_an_r_that_looks_half_like_a_k_makes_a_v_a_jack():
    king, jack = (Card.parse(name) for name in ("KS", "JS"))
    r, v = (Face.of(card, language=Language.FRENCH) for card in (king, jack))
    r_or_k = Face((r.marks + Face.of(king).marks) / 2, r.suits)
    assert ANY_LETTERING.told_by([r_or_k, v]).best(v) == (jack, pytest.approx(1, abs=0.03))


@pytest.mark.parametrize("lettering", [ANY_LETTERING, Lettering.named([Language.FRENCH])])
def test_a_v_on_a_ten_is_a_jack(lettering):
    script = Script()
    for rank in range(1, 12):
        script.play("Fox", str(Card(rank, Suit.SPADES)), 2 * rank)

    def in_french(card):
        return (
            replace(card, face=Face.of(card.card, language=Language.FRENCH)) if card.card else card
        )

    tracker = Tracker(script.venue.table, script.rules)
    tracker.expect(lettering)
    for seen in script.observations(24):
        patches = [replace(p, cards=tuple(map(in_french, p.cards))) for p in seen.patches]
        tracker.see(replace(seen, patches=tuple(patches), corners=()))
    judged = report(tracker.finish())
    assert (str(judged.plays[-1].card), judged.plays[-1].inferred) == ("JS", False)
    assert fouls(judged) == []


def test_a_decks_language_is_kept_and_reaches_the_tracker(host, night):
    number = night.store.add_deck(png_of(back(1, RED)))
    roster = [Entrant(player="Fox", deck=number)]
    assert host.patch(f"/decks/{number}", json={"indices": "nl"}).status_code == 204
    assert lettering_of(night.store, roster).languages == {Language.DUTCH}
    assert lettering_of(night.store, [*roster, Entrant(player="Owl")]) == ANY_LETTERING
    assert host.patch(f"/decks/{number}", json={"indices": "xx"}).status_code == 422
    assert host.patch("/decks/99", json={"indices": "fr"}).status_code == 404
    host.patch(f"/decks/{number}", json={"indices": None})
    assert night.store.indices == {}
