"""Video files as people have them."""

import io
import struct
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest
from pictures import painted
from PIL import ExifTags, Image

from referee.capture import hdr
from referee.capture.video import Video
from referee.capture.writer import VideoWriter
from referee.errors import BadInputError
from referee.table.geometry import Pose

BEFORE = painted([("7H", Pose(110, 150))])
AFTER = painted([("7H", Pose(110, 150)), ("QS", Pose(290, 150))])
STEADY = [frame / 10 for frame in range(24)]
UNEVEN = [0, 0.03, 0.2, 0.25, 0.5, 0.7, 0.72, 1.0, 1.04, 1.3, 1.35, 1.6, 1.9, 2.0, 2.3]
TO_2020 = np.array([[0.8956, 0.0880, 0.0164], [0.0114, 0.9195, 0.0691], [0.0433, 0.3293, 0.6274]])


def as_hdr(picture, transfer):
    """By ITU-R BT.2100, with paper white at 203 nits."""
    nits = 203 * (picture / 255) ** 2.2 @ TO_2020.T
    if transfer == hdr.PQ:
        power = (nits / 10_000) ** (2610 / 16384)
        coded = ((3424 / 4096 + 2413 / 128 * power) / (1 + 2392 / 128 * power)) ** (2523 / 32)
    else:
        light = (nits / 1000) ** (1 / 1.2)
        bright = 0.17883277 * np.log(np.maximum(12 * light - 0.28466892, 1e-6)) + 0.55991073
        coded = np.where(light < 1 / 12, np.sqrt(3 * light), bright)
    return (255 * coded).round().astype(np.uint8)


def write(path, box="mp4", codec="libx264", pixels="yuv420p", times=STEADY, trim=0, transfer=None):
    pictures = [picture[trim:, trim:].copy() for picture in (BEFORE, AFTER)]
    options = {"libx265": {"x265-params": "log-level=none"}, "libvpx-vp9": {"deadline": "realtime"}}
    with av.open(f"file:{path}", "w", box) as container:
        stream = container.add_stream(codec, 10, options.get(codec), pix_fmt=pixels)
        encoder = stream.codec_context
        encoder.height, encoder.width = pictures[0].shape[:2]
        encoder.time_base, encoder.bit_rate = Fraction(1, 100), 3_000_000
        if transfer:
            encoder.color_trc, encoder.color_primaries = transfer, 9
            pictures = [as_hdr(picture, transfer) for picture in pictures]
        for t in times:
            frame = av.VideoFrame.from_ndarray(pictures[t - times[0] > 0.99], "bgr24")
            frame.pts, frame.time_base = round(100 * t), Fraction(1, 100)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


TEN_BITS = {"box": "mov", "codec": "libx265", "pixels": "yuv420p10le"}
FILES = {
    "clean.mp4": {},
    "variable rate.mp4": {"times": UNEVEN},
    "late start.mkv": {"box": "matroska", "times": [t + 3600 for t in STEADY]},
    "hevc.mov": {"box": "mov", "codec": "libx265"},
    "hlg.mov": TEN_BITS | {"transfer": hdr.HLG},
    "pq.mov": TEN_BITS | {"transfer": hdr.PQ},
    "vp9.webm": {"box": "webm", "codec": "libvpx-vp9"},
    "mjpeg.avi": {"box": "avi", "codec": "mjpeg", "pixels": "yuvj422p"},
    "odd sides.mp4": {"pixels": "yuv444p", "trim": 1},
    "odd sides.webm": {"box": "webm", "codec": "libvpx-vp9", "trim": 1},
    "wrong.jpg": {},
    "партия №1 トランプ.mp4": {},
}


@pytest.mark.parametrize("name", FILES)
def test_each_gives_what_a_clean_file_gives(referee, tmp_path, name):
    write(path := tmp_path / name, **FILES[name])
    result = referee("read", path, "--json")
    landings = [(landing["card"], landing["t"]) for landing in result.json["landings"]]
    assert landings == [("7H", pytest.approx(0, abs=0.25)), ("QS", pytest.approx(1.1, abs=0.25))]
    assert result.err == ""
    frames, times = list(Video(path).frames()), FILES[name].get("times", STEADY)
    assert [frame.t for frame in frames] == pytest.approx(np.subtract(times, times[0]), abs=1e-3)
    small = cv2.resize(AFTER, (120, 90), interpolation=cv2.INTER_AREA)
    assert cv2.absdiff(frames[-1].shrunk((120, 90)), small).mean() < 5


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile real.mp4\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nreal.mp4\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_cannot_lead_to_another_file(referee, tmp_path, playlist):
    write(tmp_path / "real.mp4")
    (tmp_path / "list.m3u8").write_text(playlist)
    referee("read", tmp_path / "list.m3u8").assert_refused("not a photo or a video")


def test_tags_in_an_old_encoding_do_not_matter(referee, tmp_path):
    with VideoWriter(path := tmp_path / "a.mp4", BEFORE.shape[1::-1], comment="Cam?ra") as video:
        for t in STEADY:
            video.write(t, BEFORE)
    path.write_bytes(path.read_bytes().replace(b"Cam?ra", "Caméra".encode("cp1252")))
    landings = referee("read", path, "--json").json["landings"]
    assert [landing["card"] for landing in landings] == ["7H"]


def test_frames_keep_their_own_times_counted_from_the_first(tmp_path):
    with VideoWriter(tmp_path / "a.mp4", (64, 48)) as video:
        for t in (5.0, 5.03, 5.1, 5.11):
            video.write(t, np.zeros((48, 64, 3), np.uint8))
    assert [frame.t for frame in Video(tmp_path / "a.mp4").frames()] == pytest.approx(
        [0, 0.03, 0.1, 0.11], abs=1e-3
    )


def with_matrix(path, a, b, c, d):
    """By ISO 14496-12, a stored pixel (x, y) is shown at (ax + cy, bx + dy)."""
    content = bytearray(path.read_bytes())
    turn = [part << 16 for part in (a, b, 0, c, d)]
    struct.pack_into(">5i", content, content.index(b"tkhd") + 44, *turn)
    path.write_bytes(content)


def write_still(path, picture, pixel_shape=1, times=(0,), **options):
    with av.open(path, "w", options=options) as container:
        stream = container.add_stream(
            "libx264", 30, width=picture.shape[1], height=picture.shape[0]
        )
        stream.codec_context.sample_aspect_ratio = Fraction(pixel_shape)
        stream.codec_context.max_b_frames = 0
        for t in times:
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), "bgr24")
            frame.pts, frame.time_base = round(30 * t), Fraction(1, 30)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


CORNER = np.zeros((48, 64, 3), np.uint8)
CORNER[:16, :24] = 255


@pytest.mark.parametrize("pixel_shape", [1, 2, Fraction(1, 2)])
@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize(("across", "down"), [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_a_turned_mirrored_or_squeezed_video_comes_as_a_player_shows_it(
    tmp_path, across, down, transposed, pixel_shape
):
    stored = CORNER[::down, ::across]
    stored = stored.transpose(1, 0, 2) if transposed else stored
    stored = stored[:: Fraction(pixel_shape).denominator, :: Fraction(pixel_shape).numerator]
    path = write_still(tmp_path / "a.mov", stored, pixel_shape)
    with_matrix(path, *((0, down, across, 0) if transposed else (across, 0, 0, down)))
    (frame,) = Video(path).frames()
    assert frame.size == (64, 48)
    assert cv2.absdiff(frame.picture, CORNER).mean() < 5
    assert cv2.absdiff(frame.shrunk((16, 12)), CORNER[::4, ::4].copy()).mean() < 5


@pytest.mark.parametrize(
    ("starts", "warned"), [((0, 0, 0), False), ((900, 5, 2), False), ((0, 50_000, 0), True)]
)
def test_parts_that_each_have_their_own_clock_are_read_as_one(tmp_path, starts, warned):
    times = np.arange(30) / 30
    parts = [
        write_still(tmp_path / f"{n}.ts", CORNER, times=times + t) for n, t in enumerate(starts)
    ]
    (tmp_path / "all.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    video = Video(tmp_path / "all.ts")
    assert [frame.t for frame in video.frames()] == pytest.approx(np.arange(90) / 30, abs=0.01)
    assert video.duration_s == pytest.approx(3, abs=0.1)
    assert "jumps ahead at 1.0 s" in video.warning if warned else video.warning is None


@pytest.mark.parametrize(
    ("suffix", "options"),
    [*((s, {}) for s in ("flv", "mp4", "mkv", "avi")), ("mp4", {"movflags": "frag_keyframe"})],
)
def test_files_that_are_joined_end_to_end_are_read_whole(tmp_path, suffix, options):
    parts = [
        write_still(tmp_path / f"{n}.{suffix}", CORNER, times=np.arange(n) / 30, **options)
        for n in (40, 10, 25)
    ]
    (joined := tmp_path / "all, joined").write_bytes(b"".join(p.read_bytes() for p in parts))
    video = Video(joined)
    assert [frame.t for frame in video.frames()] == pytest.approx(np.arange(75) / 30, abs=0.01)
    assert (video.duration_s, video.warning) == (pytest.approx(2.5, abs=0.11), None)


def test_a_joined_part_of_another_shape_is_warned_of(tmp_path):
    parts = [
        write_still(tmp_path / f"{n}.flv", picture, times=np.arange(30) / 30).read_bytes()
        for n, picture in enumerate((BEFORE, BEFORE[:200]))
    ]
    (tmp_path / "all.flv").write_bytes(b"".join(parts))
    video = Video(tmp_path / "all.flv")
    assert len([*video.frames()]) == 60 and "changes its shape at 1.0 s" in video.warning


def test_a_joined_part_that_cannot_be_opened_is_named(tmp_path):
    whole = write_still(tmp_path / "a.mp4", CORNER, times=np.arange(30) / 30).read_bytes()
    (tmp_path / "all.mp4").write_bytes(whole + whole[:200])
    with pytest.raises(BadInputError, match="part 2: not a video"):
        Video(tmp_path / "all.mp4")


def test_parts_from_different_recorders_are_all_read(tmp_path):
    parts = [
        write_still(tmp_path / f"{pid}.ts", CORNER, times=np.arange(30) / 30, mpegts_start_pid=pid)
        for pid in ("256", "512")
    ]
    (tmp_path / "all.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert len(list(Video(tmp_path / "all.ts").frames())) == 60


def test_frames_that_carry_exif(tmp_path):
    exif, jpeg = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.fromarray(np.rot90(CORNER)).save(jpeg, "JPEG", exif=exif)
    with av.open(tmp_path / "a.avi", "w") as container:
        stream = container.add_stream("mjpeg", 30, width=48, height=64, pix_fmt="yuvj420p")
        packet = av.Packet(jpeg.getvalue())
        packet.stream, packet.pts, packet.dts = stream, 0, 0
        container.mux(packet)
    (frame,) = Video(tmp_path / "a.avi").frames()
    assert cv2.absdiff(frame.picture, CORNER).mean() < 5


def test_a_video_beyond_a_limit_is_refused_by_that_limit(referee, tmp_path):
    long = write_still(tmp_path / "long.mp4", CORNER, times=[hour * 3600 for hour in range(14)])
    referee("read", long).assert_refused("longer than 12 hours")
    (tmp_path / "wide.y4m").write_bytes(b"YUV4MPEG2 W9216 H5184 F30:1 C420\n")
    referee("read", tmp_path / "wide.y4m").assert_refused("9216x5184 is larger than 8K")
