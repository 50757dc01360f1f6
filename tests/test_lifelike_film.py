"""Whole people are drawn at their height, and the camera has a real one's faults."""

import json
import math
from dataclasses import replace

import av
import cv2
import numpy as np
import pytest

from referee.game.rules import HouseRules
from referee.lab.simulation.film.webcam import Sensor, WebcamKind
from referee.lab.simulation.people import skeleton
from referee.lab.simulation.people.figure import BodyPart, outlines
from referee.lab.simulation.people.looks import Looks
from referee.lab.simulation.people.person import Sleeves
from referee.lab.simulation.play.timeline import TableTop
from referee.lab.simulation.play.truth import Act
from referee.lab.simulation.production import Production, Script
from referee.table.geometry import sides
from referee.vision.cards.any_photo import find_cards

STEADY = WebcamKind(fps=30, shutter_s=0.001, noise=0, flicker=0, flicker_hz=100, quantizer=20)


@pytest.fixture(scope="module")
def production():
    return replace(Production.of(Script(3, 4, False, 0.1, 30, HouseRules())), webcam=STEADY)


def plays(production):
    return [deed for deed in production.evening.deeds if deed.act is Act.PLAY]


def test_an_arm_is_never_overstretched_and_its_fingers_are_on_the_card(production):
    timeline, players = production.evening.timeline, production.evening.hands[0].players
    for deed in plays(production):
        seat = players.index(deed.player)
        person, arms = production.cast.people[seat], production.cast.arms[seat]
        for limb in skeleton.posture(person, timeline.venue.seats[seat], arms, deed.t).limbs:
            assert math.dist(limb.tip[:2], limb.arm.pose(deed.t).point) < 40
            length_mm = math.dist(limb.shoulder, limb.elbow) + math.dist(limb.elbow, limb.wrist)
            assert length_mm < 1.15 * 560 * person.size


def test_a_head_looms_and_hides_cards_when_its_player_leans_in(production):
    timeline = production.evening.timeline
    venue, top = timeline.venue, TableTop(timeline)
    for deed in plays(production):
        top.advance(deed.t)
        figure = production.cast.figures(deed.t)[venue.players.index(deed.player)]
        (hair,) = [part for part in figure if part.kind is BodyPart.HAIR]
        (outline,) = outlines([hair], venue.lens)
        if any(math.dist(c.pose.point, outline.mean(0)) < 40 for c in top.cards.values()):
            break
    else:
        pytest.fail("no head ever came over a card")
    assert sides(outline)[0] > 1.2 * 2 * hair.half_width_mm
    seen = find_cards(production.camera(production.decks()).picture(deed.t))
    assert seen
    assert all(math.dist(card.middle, venue.pixels(outline.mean(0))) > 50 for card in seen)


def test_dealt_cards_show_where_the_lens_bends_them_to(production):
    timeline = production.evening.timeline
    venue, top = replace(timeline.venue, distortion=-0.15), TableTop(timeline)
    bent = replace(
        production, cast=replace(production.cast, timeline=replace(timeline, venue=venue))
    )
    top.advance(0)
    seen = [c for c in find_cards(bent.camera(bent.decks()).picture(0)) if c.top and c.card]
    places = np.array([lying.pose.point for lying in top.cards.values() if lying.face_up])
    straight = replace(venue, distortion=0).pixels(places)
    assert len(seen) >= 15
    assert np.abs(venue.pixels(places) - straight).max() > 10
    assert venue.straightened(venue.pixels(places)) == pytest.approx(straight, abs=0.01)
    assert all(np.hypot(*(venue.pixels(places) - card.middle).T).min() < 4 for card in seen)


def test_a_slow_shutter_blurs_a_card_in_flight(production):
    timeline = production.evening.timeline
    flight = timeline.flights[0]
    t = (flight.start + flight.end) / 2
    x, y = timeline.venue.pixels(flight.pose(t).point).astype(int)

    def sharpness(shutter_s):
        filmed = replace(production, webcam=replace(STEADY, shutter_s=shutter_s))
        card = filmed.camera(filmed.decks()).picture(t)[y - 20 : y + 20, x - 20 : x + 20]
        return cv2.Laplacian(card, cv2.CV_32F).std()

    assert sharpness(1 / 30) < sharpness(1 / 2000) / 2


def test_sleeves_may_have_the_tables_color_and_forearms_may_be_bare(production):
    green, person = (40, 120, 30), production.cast.people[0]
    forearm = next(part for part in production.cast.figures(0)[0] if part.kind is BodyPart.FOREARM)

    def color(**clothes):
        return Looks(replace(person, **clothes), green).picture(forearm)[60:120, 28, :3].mean(0)

    assert color(sleeves=Sleeves.LONG, matches_table=True) == pytest.approx(green, rel=0.15)
    blue, middle, red = color(sleeves=Sleeves.SHORT)
    assert blue < middle < red


def exposed(sensor, t, level):
    table = [np.full((96, 128), level, np.uint8), *np.full((2, 48, 64), 128, np.uint8)]
    frame = sensor.exposed(t, table, np.zeros((48, 64, 4), np.uint8))
    return frame.to_ndarray(format="bgr24").astype(float)


def test_a_card_keeps_its_colors_on_the_table_and_in_the_hand(production):
    venue, decks = production.evening.timeline.venue, production.decks()
    green = [
        replace(deck, back=np.full_like(deck.back, (40, 170, 30)), _sprites={}) for deck in decks
    ]
    picture = production.camera(green).picture(0.5).astype(int)
    blue, middle, red = picture.transpose(2, 0, 1)
    stocks = (middle > 2 * red) & (middle > 2 * blue) & (middle > 90)
    plain = production.camera(decks).picture(0.5).astype(int)
    assert (stocks & (abs(picture - plain).max(2) > 30)).sum() > 1000
    top = TableTop(production.evening.timeline)
    top.advance(0.5)
    x, y = venue.pixels(next(reversed(top.cards.values())).pose.moved(0, -41).point).astype(int)
    assert picture[y, x].min() > 120 and np.ptp(picture[y, x]) < 60  # its white margin


def test_the_exposure_slowly_makes_up_for_a_darker_scene():
    sensor = Sensor(np.random.default_rng(0), STEADY, (128, 96))
    bright = exposed(sensor, 0, 120).mean()
    dark = [exposed(sensor, frame / 30, 60).mean() for frame in range(1, 90)]
    assert dark[0] == pytest.approx(bright / 2, rel=0.05)
    assert dark[0] < dark[10] < dark[-1] and 0.68 * bright < dark[-1] < 1.02 * bright


def test_a_flickering_lamp_makes_bands_that_roll():
    sensor = Sensor(np.random.default_rng(0), replace(STEADY, flicker=0.1), (128, 96))
    rows = (exposed(sensor, 1 / 30, 120) / exposed(sensor, 2 / 30, 120)).mean((1, 2))
    assert rows.min() < 0.9 and rows.max() > 1.1


def test_simulate_films_whole_people_with_their_layouts(referee, tmp_path):
    (tmp_path / "short.toml").write_text("nertz_size = 1")
    flags = (
        "--lifelike",
        "--players",
        2,
        "--fps",
        15,
        "--seed",
        8,
        "--rules",
        tmp_path / "short.toml",
    )
    assert referee("simulate", tmp_path / "film", *flags).status == 0
    with av.open(tmp_path / "film" / "hand.mp4") as film:
        stream = film.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.height) == ("h264", 1080)
        assert round(float(stream.average_rate)) == 15
    truth = json.loads((tmp_path / "film" / "truth.json").read_text())
    dealt = truth["layouts"][0]
    assert {len(pile) for pile in (dealt["nertz"], *dealt["work"])} == {1}
    assert len(dealt["stock"]) == 51 - len(dealt["work"])
    last = {state["player"]: len(state["nertz"]) for state in truth["layouts"]}
    assert last == {score["player"]: score["nertz_left"] for score in truth["scores"]}
