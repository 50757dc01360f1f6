"""`referee count` and enrolment, on generated spreads with unseen backs."""

import cv2
import numpy as np
import pytest
from pictures import BLUE, GREEN, RED, back, painted

from referee.capture.frames import Still
from referee.lab.evaluation.compare import Tallies
from referee.lab.evaluation.spreads import judge_spread
from referee.lab.simulation import arrangements
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.body import ArmPose, Body
from referee.lab.simulation.sprites import paint
from referee.pipeline.setup import back_warnings, find_view
from referee.table.geometry import Pose, area, scaling
from referee.table.observations import FoundSpread, SpreadCard
from referee.table.table_file import TableFile
from referee.tracking.count import count_survey
from referee.vision.backs.designs import alike
from referee.vision.backs.enrolment import enrol, outline_of_back
from referee.vision.backs.handheld import look_at
from referee.vision.observer import survey_photo

A, B, STRANGER = back(14, RED), back(14, BLUE), back(4, GREEN)
TABLE = """format = 1
image_size = [800, 600]
center = [[20, 170], [780, 170], [780, 430], [20, 430]]
[[seats]]
name = "A"
back = "a.png"
area = [[0, 440], [800, 440], [800, 600], [0, 600]]
nertz = [[10, 450], [330, 450], [330, 590], [10, 590]]
[[seats]]
name = "B"
back = "b.png"
area = [[0, 0], [800, 0], [800, 160], [0, 160]]
nertz = [[10, 10], [330, 10], [330, 150], [10, 150]]
"""
WORK = [
    (name, Pose(420 + 90 * i, y))
    for i, name in enumerate(["5C", "9D", "2S", "8H"])
    for y in (80, 520)
]


def row(backs, x=120, y=300, sideways=False, steps=(17, 28)):
    poses = arrangements.row(np.random.default_rng(0), Pose(x, y), len(backs), steps, sideways, 0.4)
    return list(zip(backs, poses, strict=True))


@pytest.fixture
def count(referee, tmp_path):
    (tmp_path / "table.toml").write_text(TABLE)

    def run(*photos, backs=(A, B), flags=(), nertz=None, retouch=lambda picture: None):
        """Unless told otherwise, B has three Nertz cards left."""
        nertz = row([backs[1], backs[1], "KD"], 70, 80, sideways=True) if nertz is None else nertz
        for name, picture in zip("ab", backs, strict=True):
            cv2.imwrite(str(tmp_path / f"{name}.png"), picture)
        paths = [tmp_path / f"{index}.jpg" for index in range(len(photos))]
        for path, cards in zip(paths, photos, strict=True):
            retouch(picture := painted([*WORK, *nertz, *cards], (800, 600)))
            cv2.imwrite(str(path), picture)
        return referee("count", *paths, "--table", tmp_path / "table.toml", "--json", *flags)

    return run


def counted(result):
    return [(s["center"], s["nertz_left"], s["sure"]) for s in result.json["scores"]]


@pytest.mark.parametrize("sideways", [False, True])
def test_one_design_in_two_colors_along_either_side(count, sideways):
    nertz = row([B, B, B, "KD"], 70, 80, sideways=True)
    result = count(
        row([A, B, B, A, A, A, B, A], sideways=sideways), nertz=nertz, flags=("--bonus", 10)
    )
    assert counted(result) == [(5, 0, True), (3, 4, True)]
    assert [score["points"] for score in result.json["scores"]] == [15, -5]


def test_two_borderless_designs_in_one_color_fanned(count):
    one, other = back(5, RED, borderless=True), back(12, RED, borderless=True)
    poses = arrangements.fan(np.random.default_rng(0), Pose(300, 300, -0.3), 7, (20, 28), 250)
    fan = list(zip([one, one, other, one, other, other, one], poses, strict=True))
    assert [c[:2] for c in counted(count(fan, backs=(one, other)))] == [(4, 0), (3, 3)]


@pytest.mark.parametrize("x", [120, 121, 122])
def test_a_borderless_repeating_pattern_is_counted_or_else_unsure(count, x):
    one, other = back(2, RED), back(2, BLUE)
    result = count(row([one, other, other, one, one, one, other, one], x), backs=(one, other))
    (ones, _, one_sure), (others, _, other_sure) = counted(result)
    assert abs(ones - 5) + abs(others - 3) <= 1
    assert (ones == 5 or not one_sure) and (others == 3 or not other_sure)


def test_a_row_far_larger_than_cards_is_not_counted(count):
    def with_a_mat(picture):
        printed = painted(row([A, B, A], 60, 60, sideways=True), (170, 120), 1.2 * 1.7)
        picture[240 : 240 + len(printed), 540 : 540 + printed.shape[1]] = printed

    result = count(row([A, B, B, A]), retouch=with_a_mat)
    assert [c[:2] for c in counted(result)] == [(2, 0), (2, 3)]


def unevenly(picture):
    return [(picture, Pose(x, 300)) for x in (120, 140, 160, 180, 222, 242, 262)]


def test_a_wide_strip_of_a_bordered_back_is_one_card(count):
    assert counted(count(unevenly(A)))[0] == (7, 0, True)


def test_a_wide_strip_of_a_plain_back_could_hide_a_card_and_so_is_unsure(count):
    plain = np.full((176, 126, 3), GREEN, np.uint8)
    result = count(unevenly(plain), backs=(plain, B))
    assert [sure for *_, sure in counted(result)] == [False, True]
    assert "spread that row wider" in result.json["scores"][0]["doubts"][0]


def test_a_plain_back_that_is_nearly_the_color_of_the_table_is_counted_or_else_unsure(count):
    brown = np.full((176, 126, 3), painted([]).mean((0, 1)) + np.array([-12, 4, 0]), np.uint8)
    result = count(row([brown, B, B, brown, B]), backs=(brown, B))
    (center, _, sure), other = counted(result)
    assert center == 2 or not sure
    assert other == (3, 3, True)


def test_a_likely_back_anywhere_in_a_nertz_zone_puts_its_pile_in_doubt(tmp_path):
    (path := tmp_path / "table.toml").write_text(TABLE)
    table = find_view(TableFile.read(path), [Still(0, painted(WORK, (800, 600)))]).table
    x, y = table.seats[0].nertz.mean(0)
    pile = SpreadCard((x - 80, y), False), SpreadCard((x - 40, y), True, {"A": 1.0})
    faint = SpreadCard((x + 60, y), True, chance=0.3)
    clear, doubted = (
        count_survey(0, FoundSpread((*pile, *extra)), table).tallies[0] for extra in [(), (faint,)]
    )
    assert (clear.nertz_left, clear.nertz_doubt) == (2, None)
    assert doubted.nertz_left == 2 and "in the Nertz pile" in doubted.nertz_doubt
    assert doubted.nertz_chance == pytest.approx(0.7)


def test_a_back_that_nobody_enrolled_is_unknown(count):
    result = count(row([A, B, STRANGER, A, B]))
    assert counted(result) == [(2, 0, False), (2, 3, False)]
    assert result.json["unknown_backs"] == 1
    assert "left of the center matches no deck" in result.json["scores"][0]["doubts"][0]


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("cards", [["7H", A, B, A, B], [A, B, "QD", A, B]], ids=["first", "third"])
def test_a_face_under_the_backs_of_a_row_leaves_everyone_unsure(count, cards, sideways):
    result = count(row(cards, sideways=sideways))
    assert counted(result) == [(2, 0, False), (2, 3, False)]
    assert all("face up" in score["doubts"][0] for score in result.json["scores"])


@pytest.mark.parametrize("flip", [1, 0, -1], ids=["mirrored", "upside down", "half turned"])
def test_a_photo_that_was_saved_the_wrong_way_round_is_put_right(count, flip):
    nertz = row([B, B, B, "KD"], 70, 80, sideways=True)
    result = count(row([A, B, A]), nertz=nertz, retouch=lambda p: cv2.flip(p, flip, p))
    assert counted(result) == [(2, 0, True), (1, 4, True)]


def test_a_nertz_pile_of_another_players_backs_is_not_sure(count):
    nertz = [*row([A, A, A, "KD"], 70, 80, True), *row([A, A, A, "3S"], 70, 520, True)]
    _, other = count(row([A, B, A]), nertz=nertz).json["scores"]
    assert not other["sure"] and "another player's backs" in other["doubts"][0]


def test_a_squared_nertz_pile_is_not_silently_one_card(count):
    result = count(row([A, B, A]), nertz=[*[(B, Pose(100, 80))] * 5, ("KD", Pose(101, 80))])
    assert counted(result) == [(2, 0, True), (1, 1, False)]
    assert "slide it out" in result.json["scores"][1]["doubts"][0]


def test_several_photos_add_up_but_the_same_one_twice_does_not(count):
    first, second = row([A, A, B]), row([B, A, B, B], 400)
    assert counted(count(first, second, first)) == [(3, 0, True), (4, 3, True)]


@pytest.mark.parametrize("seed", [4, 5])
def test_a_hand_in_the_way_makes_the_count_unsure(count, seed):
    def reach_in(picture):
        body = Body.random(np.random.default_rng(seed), Library())
        for sprite, pose in body.parts(
            ArmPose.toward(np.array([480, 250]), np.array([560, 950]), 0)
        ):
            paint(picture, sprite, pose, scaling(1.2))

    result = count(row([A, B, A]), retouch=reach_in)
    assert all(
        "an arm or something else covers" in score["doubts"][0] for score in result.json["scores"]
    )


def test_a_caller_with_nertz_cards_left_is_refused(count):
    result = count(row([A, B]), flags=("--caller", "B"))
    result.assert_refused("B can't be the caller with 3")


def test_a_back_is_enrolled_from_a_photo_of_it_on_a_table(count):
    photos = [painted([(picture, Pose(150, 170, 0.5))], px_per_mm=3) for picture in (A, B)]
    assert counted(
        count(row([A, B, B, A, B]), backs=photos, nertz=row([B, B, "KD"], 70, 80, sideways=True))
    ) == [(2, 0, True), (3, 3, True)]


def test_a_picture_with_no_back_in_it_is_refused(count):
    count(row([A]), backs=(A, painted([("7H", Pose(200, 150))])), nertz=[]).assert_refused(
        "b.png", "not a back"
    )


def test_backs_that_are_too_alike_are_warned_of(count):
    assert alike([enrol("A", A), enrol("B", B)]) == []
    result = count(row([A, A, A]), backs=(A, (A * 0.95).astype(np.uint8)))
    assert "too alike" in result.err
    assert not any(sure for *_, sure in counted(result))


@pytest.mark.slow
def test_accuracy_floor_on_the_simulators_spreads():
    total = Tallies()
    for seed in (0, 1, 2, 6, 10, 12):
        total.add(judge_spread(seed))
    assert total.counts["cards"] > 250
    assert total.counts["cards_off"] <= 0.01 * total.counts["cards"]
    assert total.counts["tables_wrong_but_sure"] == 0


def test_an_empty_nertz_zone_is_sure_only_for_the_caller(count):
    assert counted(count(row([A, B]), nertz=[], flags=("--caller", "A"))) == [
        (1, 0, True),
        (1, 0, False),
    ]


@pytest.mark.parametrize("design", range(4))
def test_no_part_of_a_cropped_back_is_taken_for_the_whole(design):
    half = cv2.resize(cv2.rotate(back(design, RED), cv2.ROTATE_90_CLOCKWISE), (126, 88))
    assert area(outline_of_back(np.vstack([half, half]))) == pytest.approx(126 * 176)


def test_a_frame_that_is_printed_on_a_back_is_not_taken_for_its_edge():
    framed = cv2.rectangle(back(12, BLUE, borderless=True), (5, 5), (120, 170), (255,) * 3, 2)
    assert area(outline_of_back(framed)) == pytest.approx(framed[..., 0].size)


def test_a_dark_border_is_kept_when_a_back_is_enrolled():
    inside = cv2.resize(back(12, RED, borderless=True), (106, 156))
    bordered = cv2.copyMakeBorder(inside, *[10] * 4, cv2.BORDER_CONSTANT, value=(25, 20, 20))
    assert area(outline_of_back(bordered)) == pytest.approx(bordered[..., 0].size)


def test_with_no_backs_enrolled_each_is_known_by_the_nertz_pile_or_is_the_last_one_left(tmp_path):
    (path := tmp_path / "table.toml").write_text(TABLE)
    nertz = row([B, B, B, "KD"], 70, 80, sideways=True)
    photo = Still(0, painted([*WORK, *nertz, *row([A, B, B, A, A, B, A])], (800, 600)))
    view = find_view(TableFile.read(path), [photo])
    spread = count_survey(0, survey_photo(photo, view, []), view.table)
    assert [(tally.center, tally.nertz_left) for tally in spread.tallies] == [(4, 0), (3, 4)]


def test_a_plain_back_with_no_border_is_warned_of():
    plain = np.full((176, 126, 3), GREEN, np.uint8)
    (warning,) = back_warnings([enrol("A", A), enrol("B", plain)])
    assert warning.startswith("B's back has no border")


def test_accuracy_floor_of_enrolment_from_photos():
    rng, found = np.random.default_rng(7), 0
    for design in range(100, 112):
        px_per_mm = rng.uniform(1.5, 5)
        size_mm = 800 / px_per_mm, 600 / px_per_mm
        pose = Pose(size_mm[0] / 2, size_mm[1] / 2, rng.uniform(0, 7))
        outline = outline_of_back(painted([(back(design, BLUE), pose)], size_mm, px_per_mm))
        found += area(outline) == pytest.approx(63 * 88 * px_per_mm**2, rel=0.1)
    assert found >= 11


def test_a_very_long_row_is_one_row_with_no_card_lost_or_doubled():
    row = [(A, Pose(100 + 27 * index, 200)) for index in range(45)]
    (found,) = look_at(painted(row, (1400, 400), px_per_mm=1), [enrol("A", A)]).read
    edges = [back.corners[:, 0].min() for back in found.backs]
    assert np.diff(edges) == pytest.approx([27] * 44, abs=2)
