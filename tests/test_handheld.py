"""`referee count` with no table file, on photos from where a player stands."""

import cv2
import pytest
from pictures import BLUE, GREEN, RED, back, from_a_phone

from referee.lab.evaluation.compare import Tallies
from referee.lab.evaluation.handheld import judge_handheld

A, B, STRANGER = back(14, RED), back(14, BLUE), back(4, GREEN)
ROWS = [[A, B, B, A, A, A, B, A, B], [B, B, A, A, B, A]]
LEFT = ("--left", "Fox=0", "--left", "owl = 3")


@pytest.fixture
def count(referee, tmp_path):
    def saved(name, picture):
        cv2.imwrite(str(path := tmp_path / name), picture)
        return path

    def run(*photos, flags=LEFT, nertz=None):
        paths = [saved(f"{index}.jpg", photo) for index, photo in enumerate(photos)]
        backs = "--back", f"Fox={saved('a=1.png', A)}", "--back", f"Owl={saved('b.png', B)}"
        piles = () if nertz is None else ("--nertz", saved("nertz.jpg", nertz))
        return referee("count", *paths, *backs, *piles, *flags, "--json")

    return run


def counted(result):
    return [(s["center"], s["nertz_left"], s["sure"]) for s in result.json["scores"]]


@pytest.mark.parametrize(
    "how", [{"tilt": 0}, {"tilt": 0.7}, {"tilt": 0.7, "bearing": 1.57}, {"sideways": False}]
)
def test_rows_are_counted_from_up_to_40_degrees_off(count, how):
    assert counted(count(from_a_phone(ROWS, **how))) == [(8, 0, True), (7, 3, True)]


def test_photos_add_up_but_the_same_rows_from_another_side_count_once(count, tmp_path):
    photos = from_a_phone(ROWS), from_a_phone([[A, A, B]]), from_a_phone(ROWS, 0.3, 1.5, bearing=2)
    result = count(*photos, flags=(*LEFT, "--draw", tmp_path / "marked"))
    assert counted(result) == [(10, 0, True), (8, 3, True)]
    assert "2.jpg shows the same cards" in result.err
    assert (cv2.imread(str(tmp_path / "marked" / "0.jpg")) > 250).all(2).sum() > 2000


def test_the_nertz_piles_come_from_a_photo_of_their_own(count):
    result = count(from_a_phone(ROWS), flags=("--bonus", 10), nertz=from_a_phone([[B, B, B, B]]))
    assert counted(result) == [(8, 0, True), (7, 4, True)]
    assert [score["points"] for score in result.json["scores"]] == [18, -1]


@pytest.mark.parametrize(("odd", "doubt"), [(STRANGER, "matches no deck"), ("7H", "face up")])
def test_a_card_that_is_nobodys_leaves_everyone_unsure(count, odd, doubt):
    scores = count(from_a_phone([[A, B, A, B, odd]])).json["scores"]
    assert [score["center"] for score in scores] == [2, 2]
    assert all(doubt in score["doubts"][0] for score in scores)


@pytest.mark.parametrize(
    ("row", "sideways", "centers"),
    [
        ([A, B, A, B, "KS", "7H"], True, [4, 3]),
        ([A, B, A, B, A, "3C", B], False, [5, 4]),
        ([A, B, "QD", "JS", A, B, A], True, [5, 3]),
        (["7H", A, B, A, B], False, [4, 3]),
    ],
    ids=["on top", "next to the top", "in the middle", "at the bottom"],
)
def test_a_face_anywhere_in_a_row_is_named_and_leaves_all_unsure(count, row, sideways, centers):
    scores = count(from_a_phone([row, [B, A, A]], sideways=sideways)).json["scores"]
    assert [score["center"] for score in scores] == centers
    for score in scores:
        assert not score["sure"] and "face up in row 1 from the top" in score["doubts"][0]


def test_a_face_that_lies_apart_from_the_rows_is_no_doubt(count):
    assert counted(count(from_a_phone([ROWS[0], ["7H"]]))) == [(5, 0, True), (4, 3, True)]


@pytest.mark.parametrize(
    ("photo", "advice"),
    [
        (lambda: from_a_phone([]), "no face-down cards"),
        (lambda: cv2.GaussianBlur(from_a_phone(ROWS), (0, 0), 5), "hold still"),
        (lambda: from_a_phone(ROWS, shift_px=560), "cut off at the right"),
        (lambda: from_a_phone(ROWS, shift_px=-560), "cut off at the left"),
        (lambda: from_a_phone(ROWS, px_per_mm=0.62), "ome close"),
    ],
    ids=["empty", "blurred", "top card cut off", "first card cut off", "far"],
)
def test_a_photo_that_cannot_be_counted_gets_the_reason(count, photo, advice):
    count(photo()).assert_refused("0.jpg", advice)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--left", "Fox=0"), "give --left for Owl"),
        (("--left", "Fox"), "write NAME=COUNT"),
        (("--left", "Elk=2"), "Elk is not one of the players"),
        (("--left", "Fox=0", "--left", "Owl=14"), "can't have 14 left"),
        ((*LEFT, "--table", "table.toml"), "no --table"),
    ],
)
def test_flags_that_make_no_sense_are_refused(count, flags, cause):
    count(A, flags=flags).assert_refused(cause)


@pytest.mark.slow
def test_accuracy_floor_on_the_simulators_photos():
    total = Tallies()
    for seed in range(6):
        total.add(judge_handheld(seed))
    assert total.counts["cards"] > 250
    assert total.counts["photos_exact"] >= 3, total.misses
    assert total.counts["wrong_but_sure"] == 0, total.misses
