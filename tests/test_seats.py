"""Seats that were mixed up, or only guessed."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from pictures import BLUE, RED, back
from serving import begin, change, current, decide, recount, type_hand

from referee.capture.photos import png_of
from referee.game.cards import Card
from referee.game.events import Call, NertzCount, Phase, PhaseChange, Play, Spread, Tally
from referee.night.hands.seats import new_hand
from referee.storage.importing import import_hand
from referee.table.faults import zone_faults
from referee.table.geometry import rectangle
from referee.table.table_file import TableFile
from referee.table.zones import Seat, Table

ZONES = TableFile.read(Path(__file__).parent / "formats" / "1" / "table.toml")
SEEN = [
    *(Play(t, 1, Card.parse(f"{'A234'[t]}S"), "Seat 1" if t else "Seat 2") for t in range(4)),
    *(NertzCount(4, "Seat 1", 0), NertzCount(4, "Seat 2", 5)),
    *(Call(5, "Seat 1", inferred=True), PhaseChange(5, Phase.CALLED)),
]
EVEN_ODDS = ("Seat 1", 0.5), ("Seat 2", 0.5)


def seat(host, *names):
    host.put("/table", json=ZONES.seating(names).model_dump()).raise_for_status()


@pytest.fixture
def filmed(night):
    """A hand as the camera would store it."""

    def store_one(*more):
        store = night.store
        match = store.filmed_match
        number = store.hands.add(match.id, new_hand(match.record, ZONES.numbered(), 0), True)
        store.hands.log(number, store.hands.get(number).logged.revised([*SEEN, *more]))
        return number

    return store_one


def scores(host, hand=1):
    shown = host.get(f"/hands/{hand}").json()["scores"]
    return {s["player"]: (s["center"], s["nertz_left"], s["sure"]) for s in shown}


def test_swapped_seats_are_mended_and_that_can_be_undone(host, filmed, night, tmp_path):
    begin(host, "Fox", "Owl")
    seat(host, "Fox", "Owl")
    filmed()
    host.put("/hands/1/seats", json={"seats": ["Owl", "Fox"]}).raise_for_status()
    assert scores(host) == {"Fox": (1, 5, True), "Owl": (3, 0, True)}
    assert current(host)["hands"][0]["caller"] == "Owl"
    decide(host, 1, recount("Owl", 4, 0)).raise_for_status()
    assert current(host)["totals"] == {"Fox": -9, "Owl": 4}
    (path := tmp_path / "hand.zip").write_bytes(host.get("/hands/1/export").content)
    assert scores(host, import_hand(night.store, path)) == scores(host)
    for _ in range(2):
        host.post("/hands/1/undo").raise_for_status()
    assert current(host)["totals"] == {"Fox": 3, "Owl": -9}


def sitting(host):
    return [seat["name"] for seat in current(host)["table"]["seats"]]


@pytest.mark.parametrize(("onward", "target"), [(True, 100), (False, 100), (True, 3)])
def test_undo_and_redo_of_who_sat_where_reach_the_next_hands_if_it_did(
    host, filmed, onward, target
):
    begin(host, "Fox", "Owl", target=target)
    seat(host, "Fox", "Owl")
    filmed()
    host.put("/hands/1/seats", json={"seats": ["Owl", "Fox"]}).raise_for_status()
    if onward:
        seat(host, "Owl", "Fox")
    type_hand(host, {"Fox": (1, 0), "Owl": (0, 0)})  # after a win, in the next match
    swapped = sitting(host)
    host.post("/hands/1/undo").raise_for_status()
    assert (sitting(host), scores(host)["Fox"][0]) == (["Fox", "Owl"], 3)
    host.post("/hands/1/redo").raise_for_status()
    assert (sitting(host), scores(host)["Fox"][0]) == (swapped, 1)


def test_undo_of_who_sat_where_reaches_a_hand_that_has_begun_since(host, filmed, night):
    begin(host, "Fox", "Owl")
    seat(host, "Fox", "Owl")
    filmed()
    host.put("/hands/1/seats", json={"seats": ["Owl", "Fox"]}).raise_for_status()
    seat(host, "Owl", "Fox")
    night.store.hands.change(filmed(), finished=False)
    host.post("/hands/1/undo").raise_for_status()
    assert host.get("/hands/2").json()["seats"] == ["Fox", "Owl"]


def test_undo_of_an_answer_to_who_sits_where_makes_the_seats_a_guess_again(host, filmed):
    begin(host, "Fox", "Owl")
    seat(host, "Fox", "Owl")
    begin(host, "Elk", "Wren")
    first, last = filmed(), filmed()
    host.put(f"/hands/{last}/seats", json={"seats": ["Wren", "Elk"]}).raise_for_status()
    seat(host, "Wren", "Elk")
    host.post(f"/hands/{last}/undo").raise_for_status()
    assert (sitting(host), current(host)["seats_guessed"]) == (["Elk", "Wren"], True)
    assert (
        scores(host, first) == scores(host, last) == {"Elk": (3, 0, False), "Wren": (1, 5, False)}
    )
    host.post(f"/hands/{last}/redo").raise_for_status()
    assert (sitting(host), current(host)["seats_guessed"]) == (["Wren", "Elk"], False)
    assert scores(host, first)["Wren"] == (3, 0, True)


def test_a_hands_video_reaches_a_button_that_was_pressed_after_a_long_stall(host, filmed):
    begin(host, "Fox", "Owl")
    seat(host, "Fox", "Owl")
    decide(host, filmed(), {"kind": "stop", "t": 40}).raise_for_status()
    assert host.get("/hands/1").json()["span"][1] > 40


def test_with_no_backs_shown_a_hand_counts_while_it_waits_for_a_spread(host, filmed):
    begin(host, "Fox", "Owl")
    seat(host, "Fox", "Owl")
    filmed(PhaseChange(9, Phase.COUNTING))
    hand = host.get("/hands/1").json()
    assert (hand["phase"], hand["counts"]) == ("counting", True)


def test_a_learned_back_goes_with_its_seat_and_a_handicap_with_its_owner(host, filmed):
    begin(host, "Fox", "Owl", handicaps={"Fox": 10})
    seat(host, "Fox", "Owl")
    unclear = [Play(t, 2, Card.parse(f"{t + 1}H"), "Seat 1", odds=EVEN_ODDS) for t in (1, 2)]
    filmed(*unclear, Spread(9, (Tally("Seat 1", 4, 0), Tally("Seat 2", 2, 0))))
    host.put("/hands/1/seats", json={"seats": ["Owl", "Fox"]}).raise_for_status()
    assert scores(host) == {"Fox": (2, 2, False), "Owl": (4, 0, True)}


def test_a_back_that_was_known_by_its_picture_stays_with_its_owner(host, filmed, night):
    decks = [night.store.add_deck(png_of(back(1, color))) for color in (RED, BLUE)]
    roster = [{"player": p, "deck": deck} for p, deck in zip(("Fox", "Owl"), decks, strict=True)]
    host.post("/matches", json={"roster": roster, "rules": {}}).raise_for_status()
    seat(host, "Fox", "Owl")
    filmed(Spread(9, (Tally("Seat 1", 1, 0), Tally("Seat 2", 3, 0))))  # by deck: Fox's, Owl's
    host.put("/hands/1/seats", json={"seats": ["Owl", "Fox"]}).raise_for_status()
    assert [center for center, *_ in map(scores(host).get, ("Fox", "Owl"))] == [1, 3]


def test_counts_typed_for_the_wrong_player_go_to_the_right_one(host):
    begin(host, "Fox", "Owl")
    type_hand(host, {"Fox": (10, 0), "Owl": (5, 4)}, "Fox")
    host.put("/hands/1/seats", json={"seats": ["Elk", "fox"]}).raise_for_status()
    assert current(host)["totals"] == {"Fox": -3, "Owl": 0, "Elk": 10}
    change(host, "Fox", "Owl").raise_for_status()
    host.post("/hands/1/undo").raise_for_status()
    host.post("/hands/1/redo").raise_for_status()
    assert current(host)["totals"]["Elk"] == 10


@pytest.mark.parametrize("seats", [["Fox"], ["Fox", "fox"], ["Fox", ""], ["Fox", "Owl & Fox"]])
def test_seats_that_cannot_be_are_refused(host, seats):
    begin(host, "Fox", "Owl")
    type_hand(host, {"Fox": (10, 0), "Owl": (5, 4)})
    assert host.put("/hands/1/seats", json={"seats": seats}).status_code == 400


def test_other_people_are_asked_where_they_sit_and_are_unsure_until_they_say(host, filmed):
    begin(host, "Fox", "Owl")
    seat(host, "Fox", "Owl")
    begin(host, "Owl", "Fox")
    assert not current(host)["seats_guessed"]
    begin(host, "Elk", "Wren")
    assert current(host)["seats_guessed"]
    filmed()
    assert scores(host) == {"Elk": (3, 0, False), "Wren": (1, 5, False)}
    seat(host, "Wren", "Elk")
    assert not current(host)["seats_guessed"]
    assert scores(host) == {"Elk": (1, 5, True), "Wren": (3, 0, True)}


CENTER, SOUTH, NORTH = (rectangle(0, top, 900, top + 250) for top in (250, 500, 0))
SEATS = (
    Seat("Fox", SOUTH, rectangle(0, 500, 150, 750)),
    Seat("Owl", NORTH, rectangle(750, 0, 900, 250)),
)
DEAL = [np.array(place) for place in itertools.product(range(100, 850, 150), (180, 570))]


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (Table(CENTER, SEATS), None),
        (Table(CENTER + np.array([0, 30]), SEATS), None),
        (Table(CENTER[[0, 1, 3, 2]], SEATS), "The center crosses itself."),
        (Table(CENTER + np.array([0, 110]), SEATS), "The center lies on the layout of Fox."),
        (Table(CENTER, SEATS[:1]), "5 face-up cards lie in nobody's layout."),
    ],
)
def test_zones_that_cannot_be_right_are_named(table, fault):
    found = [text[: text.index(".") + 1] for text in zone_faults(table, DEAL)]
    assert found == ([fault] if fault else [])
