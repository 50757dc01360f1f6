"""`referee watch` on simulated film, from pixels alone."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from referee.capture.frames import Still
from referee.capture.video import Video
from referee.game.rules import HouseRules
from referee.lab.simulation.film.flat import Camera
from referee.lab.simulation.play.evening import play_evening
from referee.lab.simulation.play.truth import Manners
from referee.lab.simulation.props import draw_decks
from referee.lab.simulation.venue import Venue
from referee.ledger.report import report
from referee.pipeline.setup import find_view
from referee.pipeline.watch import watch


@pytest.mark.slow
def test_the_sample_hand_is_refereed_exactly(
    referee, tmp_path, sample_video, sample_table, sample_truth
):
    video = shutil.copy(sample_video, tmp_path / "no truth beside it.mp4")
    hand = referee("watch", video, "--table", sample_table, "--json", "--evidence", tmp_path).json

    def fields(report, kind, *keys):
        return sorted([row[key] for key in keys] for row in report[kind])

    for kind, *keys in (
        ("scores", "player", "center", "nertz_left", "points", "sure"),
        ("plays", "card", "player"),
        ("disputes", "card"),
        ("fouls", "kind"),
    ):
        assert fields(hand, kind, *keys) == fields(sample_truth, kind, *keys)
    for race, true in zip(hand["disputes"], sample_truth["disputes"], strict=True):
        assert race["first"] == true["first"] or (race["first"] is None and true["margin_ms"] < 100)
    times = [[play["t"] for play in report["plays"]] for report in (hand, sample_truth)]
    assert times[0] == pytest.approx(times[1], abs=0.2)
    assert hand["call"]["by"] == sample_truth["call"]["by"]
    assert hand["phase"] == "scored"
    clip = list(Video(Path(hand["disputes"][0]["evidence"])).frames())
    assert len(clip) == pytest.approx(204 + 0.09 * (hand["disputes"][0]["margin_ms"] or 0), abs=2)
    assert clip[0].size == (720, 720)


def test_a_cut_off_video_is_scored_as_far_as_it_goes(referee, tmp_path, sample_video, sample_table):
    content = sample_video.read_bytes()
    (tmp_path / "cut.mp4").write_bytes(content[: len(content) // 8])
    result = referee("watch", tmp_path / "cut.mp4", "--table", sample_table)
    assert result.status == 0
    assert "cut short" in result.err
    assert "Plays" in result.out and "ends before the table has stopped" in result.out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--until", 0), "--until"),
        (("--call-at", 9999), "outside the video"),
        (("--call-at", "1:02:03.5"), "3723.5 is outside the video"),
        (("--until", "0:04", "--call-at", "1:14"), "74.0 is outside the video, which runs to 4.0"),
        (("--call-at", "1:75"), "not a time"),
        (("--caller", "Fox"), "--call-at"),
        (("--call-at", 5, "--caller", "Nobody"), "not one of the players"),
    ],
)
def test_bad_flags_are_refused(referee, sample_video, sample_table, flags, cause):
    referee("watch", sample_video, "--table", sample_table, *flags).assert_refused(cause)


def test_bad_files_are_refused(referee, tmp_path, sample_video, sample_table):
    referee("watch", sample_table, "--table", sample_table).assert_refused("not a video")
    referee("watch", sample_video, "--table", tmp_path / "no.toml").assert_refused(
        "no.toml", "no such file"
    )
    referee("watch", sample_video, "--table", shutil.copy(sample_table, tmp_path)).assert_refused(
        "Fox's back", "fox.png"
    )


@pytest.mark.slow
def test_three_hands_in_one_film_with_nobody_operating():
    rng, rules = np.random.default_rng(0), HouseRules(nertz_size=4)
    venue = Venue.random(rng, 2, False, 0.1, 80)
    evening = play_evening(119, venue, rules, Manners(spread=(False,)), hands=3)
    camera = Camera(0, evening.timeline, draw_decks(rng, 2))
    view = find_view(venue.table_file(), [Still(0, camera.picture(0))])
    judged = [report(m.hand) for m in watch(camera.frames(fps=20), view, [], rules) if m.finished]

    def outcome(hand):
        return hand.call.by, hand.fouls, [(s.count.center, s.count.nertz_left) for s in hand.scores]

    assert [outcome(hand) for hand in judged] == [outcome(report(hand)) for hand in evening.hands]
