"""Unfilmed hands hide what bodies hide, and have the faults that were recorded."""

import numpy as np
import pytest

from referee.game.rules import HouseRules
from referee.lab.evaluation.sources import noise_file
from referee.lab.simulation.people.figure import BodyPart
from referee.lab.simulation.production import Production, Script
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed import arms, corners
from referee.lab.unfilmed.eyes import frame_times, recorded, true_vantage, watch_unfilmed
from referee.lab.unfilmed.noise import Choice, Dice, Error, Noise, Record
from referee.lab.unfilmed.scene import Scene
from referee.ledger.report import report
from referee.table.faces import ANY_LETTERING
from referee.table.geometry import depth_inside, project


@pytest.fixture(scope="module")
def trial():
    return Trial(Production.of(Script(3, 3, False, 0.3, 15, HouseRules(nertz_size=4))))


@pytest.fixture(scope="module")
def watched(trial):
    return watch_unfilmed(trial, Noise.read(noise_file()))


def dice(*records, seed=0):
    return Dice(Noise.fitted(records), np.random.default_rng(seed))


def test_a_choice_is_drawn_as_it_was_met_and_a_new_situation_as_its_like():
    choice, record = Choice("lost", (2, 2), 2), Record()
    record.chose(choice, [0, 0], np.arange(1000) < 100)
    record.chose(choice, [1, 0], np.arange(1000) < 700)
    drawn = dice(record).choose(choice, np.repeat([[0, 1, 1], [0, 0, 1]], 4000, 1))
    assert drawn.reshape(3, -1).mean(1) == pytest.approx([0.1, 0.7, 0.7], abs=0.03)


def test_a_table_takes_after_one_film():
    choice, easy, hard = Choice("lost", (1,), 2), Record(), Record()
    easy.chose(choice, [0], np.zeros(1000))
    hard.chose(choice, [0], np.arange(1000) < 500)
    tables = (dice(easy, hard, seed=seed).choose(choice, [np.zeros(999)]) for seed in range(12))
    assert {round(table.mean() * 2) for table in tables} == {0, 1}


def test_rare_errors_are_kept_and_those_of_one_card_go_together(tmp_path):
    error, record, rng = Error("off", (1,)), Record(), np.random.default_rng(0)
    cards = np.arange(2000).repeat(10)
    sizes = np.exp(rng.normal(0, 0.8, 2000)[cards] + rng.normal(0, 0.6, len(cards)))
    record.erred(error, [0], [cards // 50, cards], sizes)
    Noise.fitted([record]).write(tmp_path / "noise")
    (drawn,) = Dice(Noise.read(tmp_path / "noise"), rng).err(
        error, [0 * cards], [cards // 50, cards]
    )
    shares = [0.1, 0.5, 0.999]
    assert np.quantile(drawn, shares) == pytest.approx(np.quantile(sizes, shares), rel=0.25)
    assert np.corrcoef(np.log(drawn).reshape(-1, 2).T)[0, 1] == pytest.approx(0.64, abs=0.06)


def test_what_is_hidden_is_what_the_film_hides(trial):
    production, venue = trial.production, trial.production.evening.timeline.venue
    camera, t = production.camera(production.decks()), production.evening.deeds[8].t
    scene = Scene(production, true_vantage(trial))
    moment = next(scene.moments(np.array([t])))
    picture = camera.picture(t).astype(int)
    ends = moment.cards.places[:, None] + moment.cards.turns[:, None] * np.array([-41j, 41j])
    pixels = np.linalg.inv(scene.vantage.to_table)
    x, y = project(pixels, np.stack([ends.real, ends.imag], -1)).astype(int).transpose(2, 0, 1)
    white = picture[y.clip(0, venue.size[1] - 1), x.clip(0, venue.size[0] - 1)].min(-1) > 110
    assert white[moment.indices_show & ~moment.cards.held[:, None]].mean() > 0.9
    assert 0 < moment.indices_show.sum() < 2 * moment.cards.face_up.sum()


def test_a_card_under_a_head_is_hidden_and_not_read(trial, watched):
    scene = Scene(trial.production, watched.vantage)
    frames = [o for o in watched.observations if o.cover]
    heads = [i for i, kind in enumerate(scene.bodies.kinds) if kind is BodyPart.HAIR]
    under = read = 0
    for seen, posed in zip(frames, scene.bodies.at(np.array([o.t for o in frames])), strict=True):
        moment = scene.moment(posed)
        for place, shows in zip(moment.cards.places, moment.indices_show, strict=True):
            if any(depth_inside(posed.rims[i], (place.real, place.imag)) > 60 for i in heads):
                assert not shows.any()
                under += 1
                read += any(abs(complex(*c.pose.point) - place) < 10 for c in seen.corners)
    assert under > 20 and read < under / 3


def test_the_referee_finds_its_own_zones_and_sees_rows_with_no_pictures_of_the_backs(
    trial, watched
):
    true = trial.production.evening.timeline.venue.table
    assert set(watched.vantage.view.table.players) == set(true.players)
    assert not np.array_equal(watched.vantage.view.table.center, true.center)
    *_, survey = (seen.spread for seen in watched.observations if seen.spread)
    played = sum(deed.act == "play" for deed in trial.production.evening.deeds)
    center = [c for c in survey.counted if watched.vantage.view.table.in_center(c.middle)]
    assert len(center) == pytest.approx(played, abs=3)


def test_arms_are_lost_and_are_now_and_then_given_to_another_seat(trial):
    """An arm's fault lasts, so one draw of one hand is too few. One film may be far the hardest."""
    tables = Noise.read(noise_file()).tables
    usual = Noise(tables | {arms.NEXT_ARM.name: tables[arms.NEXT_ARM.name].sum(0, keepdims=True)})
    scene, record = Scene(trial.production, true_vantage(trial)), Record()
    drawn = [arms.ArmsDrawn(scene, Dice(usual, np.random.default_rng(seed))) for seed in range(10)]
    recorders = [arms.ArmsRecorded(scene, record) for _ in drawn]
    for moment in scene.moments(frame_times(trial)):
        for eyes, recorder in zip(drawn, recorders, strict=True):
            recorder.see(moment, eyes.at(moment))
    lost, own, _, anothers = record.counts[arms.NEXT_ARM].reshape(-1, 4).sum(0)
    assert lost > 0 and own > 10 * anothers > 0


def test_every_kind_of_fault_is_drawn_and_is_found_again_by_the_fit(trial, watched):
    record = recorded(trial, watched)
    assert record.counts[arms.ARM_STRAYS][..., 1].sum() > 0
    assert record.counts[corners.CORNER_STRAYS][..., 1:].sum() > 0
    readings = np.vstack(record.rows[corners.CORNER_READING])
    _, motion, *_ = np.unravel_index(readings[:, 0].astype(int), corners.CORNER_READING.situations)
    right = readings[:, 3] > 0
    assert right[motion == corners.MOTIONS - 1].mean() < right[motion == 0].mean() < 1
    whole = [c for seen in watched.observations for p in seen.patches for c in p.cards if c.face]
    assert np.mean([ANY_LETTERING.best(card.face)[1] > 0.9 for card in whole]) > 0.9


def test_a_seed_gives_the_same_observations(trial, watched):
    again = watch_unfilmed(trial, Noise.read(noise_file()))
    assert [seen.arms for seen in again.observations] == [s.arms for s in watched.observations]


def test_an_emptied_nertz_pile_is_seen_bare_though_its_last_card_shows_elsewhere(trial, watched):
    shed = [deed for deed in trial.production.evening.deeds if deed.act == "shed"]
    caller = report(trial.production.evening.hands[0]).call.by
    last = [deed for deed in shed if deed.player == caller][-1]
    place = watched.vantage.viewed(last.place)
    later = (patch for seen in watched.observations if seen.t > last.t for patch in seen.patches)
    assert any(patch.sees(place) and not patch.cards for patch in later)
