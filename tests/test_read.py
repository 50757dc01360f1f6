"""`referee read`, on generated photos and clips."""

import json

import cv2
import numpy as np
import pytest
from pictures import DECK, RED, back, painted
from PIL import Image

from referee.capture.writer import VideoWriter
from referee.lab.evaluation.compare import Tallies
from referee.lab.evaluation.faces import judge_faces
from referee.lab.simulation.art.faces import Cut, GeneratedDeck
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.body import ArmPose, Body
from referee.lab.simulation.sprites import paint
from referee.table.geometry import Pose, scaling
from referee.vision import networks
from referee.vision.cards import any_photo
from referee.vision.cards.any_photo import find_cards
from referee.vision.photo import cards_in_photo

TWO = [("7H", Pose(110, 150, 0.3)), ("QS", Pose(280, 140, 1.9))]


def tops(picture):
    return sorted(card.name or "?" for card in find_cards(picture) if card.top)


def as_pillow(picture):
    return Image.fromarray(picture[..., ::-1])


@pytest.mark.slow
def test_accuracy_floor_on_unseen_decks():
    total = Tallies()
    for seed in range(40):
        total.add(judge_faces(seed))
    assert total.counts["cards"] > 80
    assert total.counts["right"] >= 0.95 * total.counts["cards"]
    assert total.counts["wrong"] <= 3


@pytest.mark.parametrize("card_px", [60, 130, 400])
def test_cards_of_any_size(card_px):
    assert tops(painted(TWO, px_per_mm=card_px / 88)) == ["7H", "QS"]


def test_a_card_that_fills_the_picture():
    assert tops(painted([("9C", Pose(33, 46))], (66, 92), 6)) == ["9C"]


def test_only_the_top_card_of_a_pile_is_top():
    pile = [("4D", Pose(170, 150, -0.3)), ("5D", Pose(200, 150, 0.1)), ("6D", Pose(228, 158, 0.4))]
    assert tops(painted(pile)) == ["6D"]


def test_a_deck_with_giant_indices_and_no_pips():
    deck = GeneratedDeck(np.random.default_rng(2), Library(), Cut.INDEX_ONLY)
    cards = list(deck)[3::12]
    picture = painted([(deck[card], Pose(50 + 75 * i, 150)) for i, card in enumerate(cards)])
    assert tops(picture) == sorted(map(str, cards))


def test_jokers_and_blank_paper_are_not_cards():
    joker, paper = DECK.joker(np.random.default_rng(0)), np.full((180, 128, 3), 240, np.uint8)
    assert tops(
        painted([(joker, Pose(90, 150)), (paper, Pose(200, 150)), ("3C", Pose(310, 150))])
    ) == ["3C"]


def test_each_back_of_a_row_is_listed():
    row = [(back(1, RED), Pose(100 + 24 * i, 150 + i % 2 * 2)) for i in range(8)]
    assert [card.name for card in cards_in_photo(painted(row))] == ["back"] * 8


def test_no_back_is_guessed_among_the_faces_of_a_cascade():
    cascade = [*[back(14, RED)] * 3, "9C", "8H", "7S"]
    laid = [(card, Pose(200 + i % 2, 80 + 24 * i)) for i, card in enumerate(cascade)]
    assert sum(card.face_down for card in cards_in_photo(painted(laid, px_per_mm=1.6))) == 3


@pytest.mark.parametrize(
    "name",
    [
        "a b.jpg",
        "карты.png",
        "a.webp",
        "a.heic",
        "turned.jpg",
        "alpha.png",
        "deep.png",
        "wrong.mp4",
    ],
)
def test_photos_as_people_have_them(referee, tmp_path, name):
    picture, path = painted(TWO), tmp_path / name
    if name == "turned.jpg":
        exif = Image.Exif()
        exif[0x0112] = 6
        as_pillow(picture).rotate(90, expand=True).save(path, exif=exif)
    elif name == "deep.png":
        cv2.imwrite(str(path), picture.astype(np.uint16) * 257)
    else:
        photo = as_pillow(picture).convert("RGBA" if name == "alpha.png" else "RGB")
        photo.save(path, "JPEG" if name == "wrong.mp4" else None)
    cards = referee("read", path, "--json").json["cards"]
    assert [card["card"] for card in cards] == ["7H", "QS"]
    assert np.mean(cards[0]["corners"], 0) == pytest.approx((132, 180), abs=3)


def test_a_huge_blank_photo_takes_no_more_looks_than_a_large_one():
    blank = np.zeros((9_000, 13_200, 3), np.uint8)
    assert find_cards(blank) == []
    assert min(any_photo.search_sizes(blank)) > 140


def test_drawing_never_overwrites_a_photo(referee, tmp_path):
    as_pillow(painted(TWO)).save(photo := tmp_path / "a.jpg")
    before = photo.read_bytes()
    assert "7H QS" in referee("read", photo, "--draw", tmp_path).out
    assert photo.read_bytes() == before
    assert Image.open(tmp_path / "a-2.jpg").size == (480, 360)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"hello", "not a photo or a video"),
        (b"ffconcat version 1.0\nfile x.mp4\n", "not a photo or a video"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_printed(referee, tmp_path, content, cause):
    as_pillow(painted(TWO)).save(tmp_path / "good.jpg")
    if content is not None:
        (tmp_path / "bad.jpg").write_bytes(content)
    referee("read", tmp_path / "good.jpg", tmp_path / "bad.jpg").assert_refused("bad.jpg", cause)


def test_a_reader_with_too_few_answers_is_refused_by_name(referee, tmp_path, monkeypatch):
    def run(name, pictures, run=networks.run):
        return run(name, pictures)[:, : 31 if name == "reader" else None]

    monkeypatch.setattr(networks, "run", run)
    as_pillow(painted(TWO)).save(tmp_path / "a.jpg")
    referee("read", tmp_path / "a.jpg").assert_refused("reader.onnx", "train it again")


def test_a_video_lists_each_card_once_when_it_comes_to_rest(referee, tmp_path):
    with VideoWriter(tmp_path / "a.mp4", (480, 360)) as video:
        for frame in range(75):
            slide = Pose(min(290, 20 + 18 * (frame - 20)), 150)
            nudged = Pose(110, 70 if frame < 55 else 200)
            video.write(frame / 15, painted([("7H", nudged), *[("QS", slide)] * (frame >= 20)]))
    landings = json.loads(referee("read", tmp_path / "a.mp4", "--json").out)["landings"]
    assert [landing["card"] for landing in landings] == ["7H", "QS"]
    assert landings[1]["t"] == pytest.approx(35 / 15, abs=0.1)
    assert [landing["from"] for landing in landings] == [None, None]


@pytest.mark.parametrize("at", [Pose(22, 150), Pose(200, 46), Pose(375, 270, 0.2)])
def test_a_card_that_lies_a_second_at_the_pictures_edge_has_landed(referee, tmp_path, at):
    without, lying = (painted([("7H", Pose(200, 150)), *[("4S", at)] * n]) for n in (0, 1))
    with VideoWriter(tmp_path / "a.mp4", (480, 360)) as video:
        for frame in range(36):
            video.write(frame / 15, lying if 8 <= frame < 28 else without)
    landings = referee("read", tmp_path / "a.mp4", "--json").json["landings"]
    assert [landing["card"] for landing in landings] == ["7H", "4S"]


def test_a_card_that_sways_in_a_hand_outside_the_picture_has_not_landed(referee, tmp_path):
    with VideoWriter(tmp_path / "a.mp4", (480, 360)) as video:
        for frame in range(75):
            held = Pose(200 + 4 * (frame // 5 % 2), 46)
            video.write(frame / 15, painted([("7H", Pose(200, 190)), ("4S", held)]))
    landings = referee("read", tmp_path / "a.mp4", "--json").json["landings"]
    assert [landing["card"] for landing in landings] == ["7H"]


@pytest.mark.parametrize(("edge", "way"), [("left", (-1, 0)), ("bottom", (0, 1))])
def test_a_landing_has_its_arms_edge_and_the_time_of_the_stop(referee, tmp_path, edge, way):
    body, spot = Body.random(np.random.default_rng(4), Library()), np.array([330, 200])
    with VideoWriter(tmp_path / "a.mp4", (720, 540)) as video:
        for frame in range(60):
            coming, going = max(0, 20 - frame) * 45, max(0, frame - 35) * 45
            card = Pose(*(spot + np.multiply(way, coming)))
            picture = painted([("7H", Pose(520, 70)), ("QS", card)], (600, 450))
            tip = spot + np.multiply(way, 15 + coming + going)
            for sprite, pose in body.parts(ArmPose.toward(tip, tip + np.multiply(way, 700), 0)):
                paint(picture, sprite, pose, scaling(1.2))
            video.write(frame / 15, picture)
    _, landing = referee("read", tmp_path / "a.mp4", "--json").json["landings"]
    assert (landing["card"], landing["from"]) == ("QS", edge)
    assert landing["t"] == pytest.approx(20 / 15, abs=0.1)
