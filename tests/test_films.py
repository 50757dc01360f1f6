"""The videos that people save, from a made-up hand whose footage shows its own clock."""

import time
import types
from dataclasses import replace

import av
import cv2
import numpy as np
import pytest
from PIL import ImageColor
from serving import begin, board_when, decide, seat_the_sample, type_hand

from referee.capture.frames import Still
from referee.capture.video import Video
from referee.capture.writer import VideoWriter
from referee.errors import BadInputError
from referee.films import shots, text
from referee.films.commentary import Commentary
from referee.films.drawing import CAPTION_PX, SEAT_COLORS
from referee.films.encoding import CLIP_BYTES, encode
from referee.films.evidence import save_evidence
from referee.films.moments import moment_at, of_dispute
from referee.films.staging import Stage
from referee.game.cards import Card
from referee.game.decisions import Anchor, Credit, FoulRuling, RaceRuling, Recount
from referee.game.events import Call, FoulKind, NertzCount, Play, Race, RacingArm
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.ledger.outcome import outcome
from referee.night import studio
from referee.night.hands import footage
from referee.night.hands.seats import new_hand
from referee.table.table_file import TableFile
from referee.vision.scene.view import View

SIZE, PILE = (320, 240), (260.0, 240.0)  # pixels, of two millimetres each; and millimetres
LEVELS_PER_S = 60  # of red, which is the footage's clock
ACE, TWO, NINE = map(Card.parse, ("AS", "2S", "9H"))


def table_of(*players, size=SIZE):
    """The first sits below the center, and the others above."""

    def strip(top, bottom):
        return (np.array([(0, top), (1, top), (1, bottom), (0, bottom)]) * size).tolist()

    zones = [strip(0.8, 1), *[strip(0, 0.2)] * (len(players) - 1)]
    seats = [{"name": n, "area": z, "nertz": z} for n, z in zip(players, zones, strict=True)]
    plane = np.diag([2, 2, 1]).tolist()
    return TableFile(format=1, image_size=size, center=strip(0.2, 0.8), plane=plane, seats=seats)


def events_of(one, other):
    return [
        Play(0.4, 1, ACE, other, PILE),
        Play(1.0, 1, TWO, one, PILE),
        Race(1.0, 1, TWO, (one, other), one, 100, place=PILE),
        NertzCount(1.0, one, 12),
        Play(1.5, 2, NINE, other, (400.0, 240.0), misplay=FoulKind.NO_ACE),
        Call(1.7, None, inferred=True),
    ]


HAND = Hand(("Fox", "Owl"), HouseRules()).revised(events_of("Fox", "Owl"))
(RACE,) = HAND.events(Race)
VIEW = View.fitted(table_of("Fox", "Owl"), SIZE, [])


def frames(size=SIZE):
    """The pile is a blue spot."""
    for t in np.arange(60) / 30:
        picture = np.full((size[1], size[0], 3), (0, 60, round(t * LEVELS_PER_S)), np.uint8)
        yield Still(float(t), cv2.circle(picture, (130, 120), 10, (255, 0, 0), cv2.FILLED))


def middle_of(color, picture):
    alike = np.abs(picture.astype(int) - ImageColor.getrgb(color)[::-1]).max(2) < 30
    return np.argwhere(alike).mean(0)[::-1]


def staged(stage, shot):
    return stage.pictures(shot, (stage.cut(shot, frame) for frame in frames(stage.view.size)))


@pytest.fixture
def in_play(host, night):
    """A hand that is on the table, with the recording so far."""
    store, match = night.store, begin(host, "Zoë", "Łukasz")
    table = table_of("Zoë", "Łukasz")
    record = store.matches.get(match).record.model_copy(update={"table": table})
    kept = new_hand(record, table.numbered(), epoch=1.0)
    number = store.hands.add(match, kept, finished=False)
    hand = Hand(("Seat 1", "Seat 2"), kept.rules).revised(events_of("Seat 1", "Seat 2")[:-1])
    store.hands.log(number, hand)
    store.recordings.running(kept.epoch).record(frames())
    return host.get(f"/hands/{number}").json()


def order(host, kind, **more):
    return host.post("/hands/1/films", json={"kind": kind} | more)


def made(host, ordered):
    film, deadline = ordered.raise_for_status().json(), time.monotonic() + 60
    while not (film["url"] or film["problem"]):
        assert time.monotonic() < deadline
        time.sleep(0.02)
        film = host.get(f"/films/{film['id']}").json()
    return film


def fetched(host, film):
    return host.get(film["url"].removeprefix("/api")).raise_for_status().content


def test_a_clip_in_mid_hand_is_made_once_and_goes_with_the_footage(host, night, in_play, tmp_path):
    at = in_play["races"][0]["at"]
    film = made(host, order(host, "moment", at=at))
    assert (film["progress"], film["name"]) == (1, "nertz-hand-1-2S.mp4")
    (path := tmp_path / "clip.mp4").write_bytes(content := fetched(host, film))
    assert content.index(b"moov") < content.index(b"mdat") and len(content) < CLIP_BYTES
    with av.open(path) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.width) == ("h264", "yuv420p", 720)
    clock = np.array([frame.shrunk((72, 72))[30, 10, 2] for frame in Video(path).frames()])
    elapsed = (clock[[36, 72, 131, 177]] - clock[0]) / LEVELS_PER_S
    assert elapsed == pytest.approx([0.4, 0.8, 0.8, 1.3], abs=0.05)  # slowed, held and slowed

    assert order(host, "moment", at=at).json() == film
    assert [path.suffix for path in night.store.recordings.scratch.iterdir()] == [".mp4"]
    assert "still being played" in order(host, "hand").json()["detail"]
    assert order(host, "moment", at=at | {"card": "KD"}).status_code == 404

    footage.keep_video(night.store, 1)
    host.delete("/footage").raise_for_status()
    assert list(night.store.recordings.scratch.iterdir()) == []
    assert host.get(f"/films/{film['id']}").json() == film | {"url": None, "problem": studio.GONE}
    assert host.get(f"/films/{film['id']}/video").status_code == 404
    for answer in (order(host, "moment", at=at), order(host, "highlights")):
        assert answer.status_code == 404 and "footage" in answer.json()["detail"]


def watched_live(host, night, monkeypatch, late):
    stand_in = types.SimpleNamespace
    logbook = stand_in(current=2, stopped_at=None, progress=None)
    watching = stand_in(running=True, late=late, logbook=logbook)
    busy = stand_in(**vars(night) | {"feed": stand_in(live=True), "watching": watching})
    monkeypatch.setattr(host.app.state.house, "studio", studio.Studio(busy))
    return logbook


def test_a_whole_hand_gives_way_until_the_next_is_called_and_holds_up_no_clip(
    host, night, in_play, monkeypatch
):
    footage.keep_video(night.store, 1)
    logbook, whole = watched_live(host, night, monkeypatch, late=False), order(host, "hand")
    assert made(host, order(host, "moment", at=in_play["plays"][0]["at"]))["url"]
    assert order(host, "hand").json()["progress"] < 0.6
    logbook.stopped_at = 9.0
    content = fetched(host, made(host, whole))
    assert len(content) <= night.store.recordings.video(1).stat().st_size


def test_a_film_gives_way_to_a_late_referee_and_stops_if_footage_is_deleted(
    host, night, in_play, monkeypatch
):
    watched_live(host, night, monkeypatch, late=True)
    at = in_play["races"][0]["at"]
    first = order(host, "moment", at=at)
    decide(host, 1, {"kind": "race", "at": at, "winner": "Łukasz"}).raise_for_status()
    assert (ruled := order(host, "moment", at=at)).json()["id"] != first.json()["id"]
    time.sleep(0.8)
    assert host.get(f"/films/{first.json()['id']}").json()["progress"] < 0.03
    host.delete("/footage").raise_for_status()
    assert [made(host, film)["problem"] for film in (first, ruled)] == [studio.DELETED] * 2
    assert list(night.store.recordings.scratch.iterdir()) == []


def test_a_typed_hand_has_no_film(host):
    begin(host, "Fox", "Owl")
    type_hand(host, {"Fox": (15, 0), "Owl": (3, 9)})
    assert order(host, "hand").json()["detail"] == "no camera filmed that hand"


@pytest.mark.slow
def test_the_films_of_an_upload_are_no_larger_than_it(host, night, opening, tmp_path):
    with VideoWriter(small := tmp_path / "small.mp4", (1340, 1252), crf=33) as video:
        for frame in Video(opening).frames():
            video.write(frame.t, frame.picture)
    host.put("/camera/file", content=small.read_bytes()).raise_for_status()
    seat_the_sample(host)
    board_when(host, lambda board: board["camera"]["state"] == "ended")
    assert night.store.recordings.video(1).stat().st_size > 2 * small.stat().st_size
    for kind in ("hand", "highlights"):
        assert len(fetched(host, made(host, order(host, kind)))) <= small.stat().st_size


def test_even_noise_is_kept_within_its_size_or_refused(tmp_path):
    noise = np.random.default_rng(0).integers(0, 255, (30, 96, 128, 3), np.uint8)
    encode(lambda: noise, 30, (128, 96), 20_000, path := tmp_path / "film.mp4")
    assert path.stat().st_size <= 20_000 and len(list(Video(path).frames())) == 30
    with pytest.raises(BadInputError, match="too small"):
        encode(lambda: noise, 30, (128, 96), 500, tmp_path / "none.mp4")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("card", "decide", "verdict"),
    [
        (TWO, None, "Fox was first"),
        (TWO, lambda at: RaceRuling(at=at, winner="Owl"), "Owl was first"),
        (TWO, lambda at: RaceRuling(at=at, winner=None), "Both cards score"),
        (NINE, None, "A foul by Owl"),
        (NINE, lambda at: FoulRuling(at=at, foul=FoulKind.NO_ACE, upheld=False), "No foul"),
        (ACE, None, "Owl played the A♠"),
        (ACE, lambda at: Credit(at=at, player="Fox"), "Fox played the A♠"),
    ],
)
def test_the_tables_ruling_stands_over_the_verdict(card, decide, verdict):
    at = next(Anchor.of(play) for play in HAND.events(Play) if play.card == card)
    moment = moment_at(at, outcome(HAND, [decide(at)] if decide else []))
    assert (moment.verdict, "ruling" in moment.detail) == (verdict, bool(decide) and card != ACE)


def test_a_race_with_no_winner_is_too_close_to_call():
    assert of_dispute(replace(RACE, first=None)).verdict == "Too close to call"


def test_a_name_follows_its_arm_or_waits_at_the_edge_by_its_seat():
    arm = RacingArm("Fox", ((0.2, 100, 240), (1.0, *PILE)))
    shot = shots.close_up(of_dispute(replace(RACE, arms=(arm,))))
    first, *_, last = staged(Stage(VIEW, HAND.players), shot)
    pile = middle_of("blue", first)
    (fox, owl), later = (middle_of(c, first[:600]) for c in SEAT_COLORS[:2]), last[:600]
    assert pile == pytest.approx((360, 300), abs=3)
    assert fox[0] < pile[0] - 50 and fox[1] < 540 and owl[1] < 40
    assert middle_of(SEAT_COLORS[0], later)[1] > 560


def test_evidence_is_a_close_up_and_a_mirrored_camera_is_put_right(tmp_path):
    with VideoWriter(path := tmp_path / "mirrored.mp4", SIZE) as video:
        for frame in frames():
            video.write(frame.t, frame.picture[:, ::-1])
    report = replace(outcome(HAND, []).report, fouls=())
    clips = save_evidence(Video(path), replace(VIEW, mirrored=True), report, tmp_path)
    assert clips == {RACE: tmp_path / "0001.00s-race-2S.mp4"}
    picture = next(Video(clips[RACE]).frames()).picture
    assert middle_of("blue", picture) == pytest.approx((360, (720 - CAPTION_PX) / 2), abs=4)
    spot_mm, spot_px = 42, (picture[(720 - CAPTION_PX) // 2, :, 0] > 128).sum()
    assert 720 / spot_px * spot_mm == pytest.approx(480, abs=20)  # of a table 640 mm wide


@pytest.mark.parametrize("size", [(180, 320), (1920, 200)])
def test_any_shape_of_picture_holds_eight_teams_with_the_longest_names(size):
    names = [f"{letter * 40} & {'Щ' * 40}" for letter in "ABCDEFGW"]
    hand = Hand(tuple(names), HouseRules()).revised(events_of(*names[:2]))
    stage = Stage.for_the_table(View.fitted(table_of(*names, size=size), size, []), names)
    told, race = Commentary.on(hand, outcome(hand, [])), of_dispute(hand.events(Race)[0])
    for shot in (shots.CloseUp(race, 1, 1.1), shots.Wide(told, 1.7, 2), shots.Ending(told, 2)):
        assert next(staged(stage, shot)).shape == (stage.size[1], stage.size[0], 3)


def test_the_score_runs_with_the_plays_and_ends_as_the_table_counted():
    told = Commentary.on(HAND, outcome(HAND, [Recount(player="Fox", center=5, nertz_left=2)]))
    points = [[score.points for score in told.scores_at(t)] for t in (0.1, 0.5, 1.2)]
    assert points == [[-26, -26], [-26, -25], [-23, -25]]
    assert told.scores_at(1.8)[0].points == 1


def test_highlights_are_the_closest_races_a_run_the_call_and_the_scores():
    cards = [Card(rank, ACE.suit) for rank in range(1, 12)]
    times, margins = [5, 15, 25, 35, 45, 50, 51, 52, 60, 70, 80], [300, 40, 500, 200, 400]
    plays = [Play(t, 1, card, "Fox", PILE) for t, card in zip(times, cards, strict=True)]
    races = [
        replace(RACE, t=play.t, card=play.card, margin_ms=margin)
        for play, margin in zip(plays, margins, strict=False)
    ]
    hand = Hand(HAND.players, HAND.rules).revised([*plays, *races, Call(80, "Fox", True)])
    ruled = outcome(hand, [])
    best = shots.highlights(Commentary.on(hand, ruled), ruled, (0, 90))
    *close_ups, run, call, ending = best
    assert [shot.moment.t for shot in close_ups] == [15, 35, 5]
    assert run.headline == "Fox: 3 cards in 2 seconds"
    assert call.start < 80 < call.stop == ending.t
    assert sum(len(shot.times) for shot in best) / shots.FPS == pytest.approx(30, abs=2)


def written(words, box=(2000, 100)):
    return text.written(words, 30, box, "white", "black")


def test_no_letter_of_these_scripts_is_drawn_as_a_box():
    letters = "ëŁệЖλשم♣♦♥♠" + text.NO_SUCH_LETTER
    assert len({written(letter).tobytes() for letter in letters}) == len(letters)


def test_hebrew_and_arabic_run_from_the_right_and_arabic_is_joined():
    assert text.as_drawn("שרה & Fox") == "הרש & Fox"
    assert text.as_drawn("سارة") == "\ufe93\ufead\ufe8e\ufeb3"


def test_a_long_name_is_wrapped_to_fit_rather_than_shrunk_to_nothing():
    height, width, _ = written("Maximiliane Wilhelmina von Hohenzollern", (200, 60)).shape
    assert width <= 200 and 40 < height <= 60
