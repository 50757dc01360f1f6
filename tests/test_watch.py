"""`referee watch` on the sample, from pixels alone."""

import shutil
from pathlib import Path

import pytest

from referee.capture.video import Video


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
        ("disputes", "card", "first"),
        ("fouls", "kind"),
    ):
        assert fields(hand, kind, *keys) == fields(sample_truth, kind, *keys)
    times = [[play["t"] for play in report["plays"]] for report in (hand, sample_truth)]
    assert times[0] == pytest.approx(times[1], abs=0.2)
    assert hand["call"]["by"] == sample_truth["call"]["by"]
    assert hand["phase"] == "scored"
    clip = list(Video(Path(hand["disputes"][0]["evidence"])).frames())
    assert len(clip) == pytest.approx(90, abs=2)
    assert clip[0].size[0] < 500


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
        (("--caller", "Red"), "--call-at"),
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
        "Red's back", "red.png"
    )
