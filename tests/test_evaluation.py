"""`referee evaluate` measures what a user would get, and says where the loss is."""

import itertools
import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from referee.capture.frames import Still
from referee.files import shipped
from referee.game.cards import DECK
from referee.game.documents import report_document
from referee.game.events import Doubt, NertzCount, Play
from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.lab.evaluation.answering import Players, once_answered
from referee.lab.evaluation.cache import Cache
from referee.lab.evaluation.compare import compare, paired, wrong_counts
from referee.lab.evaluation.hands import Followed, followed, judge_watched
from referee.lab.evaluation.losses import losses
from referee.lab.evaluation.sets import SeedSet
from referee.lab.evaluation.sight import tally_sight, tops_that_show
from referee.lab.evaluation.variants import Variant
from referee.lab.evaluation.watching import watch_film
from referee.lab.simulation.play.truth import Act
from referee.lab.simulation.production import Production, Script
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.eyes import true_vantage
from referee.ledger.report import report
from referee.table.geometry import project


def test_the_sets_share_no_seed_and_the_blind_one_has_forty_films():
    assert all(
        abs(a.first_seed - b.first_seed) > 10_000 for a, b in itertools.combinations(SeedSet, 2)
    )
    assert (SeedSet.BLIND.hands(unfilmed=False), SeedSet.BLIND.hands(unfilmed=True)) == (40, 200)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--set", "blind", "--misses"), "stay blind"),
        (("--set", "fit", "--seed", 1), "--seed"),
        (("--set", "best"), "fit, study, blind"),
        (("--unfilmed", "--variants"), "--unfilmed"),
        (("hand.zip", "--unfilmed"), "not files"),
        (("--hands", 0, "--out", "results.jsonl"), "--hands is 0"),
        (("--out", "."), "is a folder"),
    ],
)
def test_bad_flags_are_refused(referee, flags, cause):
    referee("evaluate", *flags).assert_refused(cause)


@pytest.mark.slow
def test_a_trial_is_refereed_just_as_watch_referees_its_film(referee, tmp_path):
    rules = HouseRules(nertz_size=2)
    trial = Trial(Production.of(Script(3, 2, False, 0.1, 15, rules, spread=(False,))))
    trial.film(film := tmp_path / "hand.mp4")
    watched = watch_film(trial, film)
    table = watched.vantage.view.table
    (judged,) = followed(table, rules, watched.observations, trial.scored_at_s, watched.reel)
    (tmp_path / "rules.toml").write_text("nertz_size = 2")
    printed = referee("watch", film, "--rules", tmp_path / "rules.toml", "--json").out
    for number, name in enumerate(table.players, 1):
        printed = printed.replace(f"Seat {number}", name)
    assert json.loads(printed) == report_document(report(judged.final))
    sight = tally_sight(tops_that_show(trial, trial.scored_at_s[0]), watched).counts
    assert sight["center_cards_seen"] == sight["center_cards"] > 0
    assert sight["layout_tops_seen"] >= 0.8 * sight["layout_tops"] > 0
    for seen in (watched, watch_film(trial, film, Variant.TURNED)):
        (tallies,) = judge_watched(trial, seen)
        assert tallies.counts["seats_found"] == 2
        assert tallies.counts["right_player"] == tallies.counts["plays"] > 0


@pytest.mark.slow
def test_unfilmed_hands_are_kept_and_compared_with_themselves(referee, tmp_path):
    flags = "--unfilmed", "--seed", 301, "--hands", 1, "--cache", tmp_path, "--json"
    first = referee("evaluate", *flags, "--out", tmp_path / "one.jsonl").json
    assert (first["set"], first["hands"], first["blind"]) == ("unfilmed hands", 1, False)
    found = first["rates"]["plays_found"]
    assert found["low"] < found["value"] == first["plays_found"] / first["plays"] <= found["high"]
    assert referee("evaluate", *flags, "--out", tmp_path / "other.jsonl").json == first
    compared = referee("compare", tmp_path / "one.jsonl", tmp_path / "other.jsonl", "--json").json
    assert {rate["change"]["value"] for rate in compared["rates"].values()} == {0}
    assert "Where the loss is" in referee("evaluate", *flags[:-1]).out
    assert not list(tmp_path.glob("*.mp4"))


@pytest.fixture
def kept(tmp_path):
    """Asks the cache for a seed's observations, and returns what had to be made."""
    cache, made = Cache(tmp_path), []

    def film(path):
        made.append("film")
        path.write_text("film")

    def ask(seed, variant="plain"):
        def watch():
            seen = f"observations of the {cache.film(seed, film).read_text()}"
            made.append("observations")
            return seen

        made.clear()
        assert cache.filmed(seed, variant, watch) == "observations of the film"
        return list(made)

    return ask


def test_observations_are_kept_until_a_model_changes_and_the_film_longer(
    kept, tmp_path, monkeypatch
):
    assert [kept(1), kept(1), kept(11)] == [["film", "observations"], [], ["film", "observations"]]
    models = shutil.copytree(shipped("models"), tmp_path / "models")
    monkeypatch.setenv("REFEREE_MODELS", str(models))
    assert kept(1) == []
    (models / "people.onnx").write_bytes(b"trained again")
    assert kept(1) == ["observations"]
    assert len(list(tmp_path.glob("*.observations"))) == 2
    assert [kept(1, "turned"), kept(1)] == [["observations"], []]


def test_a_film_that_was_broken_off_is_not_kept(kept, tmp_path):
    def broken_off(path):
        path.write_text("fi")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Cache(tmp_path).film(1, broken_off)
    assert kept(1) == ["film", "observations"]


@pytest.fixture(scope="module")
def trial():
    return Trial(Production.of(Script(3, 3, False, 0, 30, HouseRules(nertz_size=6))))


@pytest.fixture(scope="module")
def truth(trial):
    return trial.production.evening.hands[0]


def test_each_variant_changes_only_what_it_names(trial):
    picture, view = np.zeros((40, 60, 3), np.uint8), true_vantage(trial).view
    picture[5, 10] = 200
    frames = {v: list(v.frames(Still(t, picture) for t in range(6))) for v in Variant}
    for variant, (frame, *_) in frames.items():
        x, y = project(variant.from_film((60, 40)), (10, 5)).astype(int)
        assert frame.picture[y, x, 0] == (110 if variant is Variant.DARKER else 200)
        assert frame.shrunk(frame.size).tolist() == frame.picture.tolist()
    assert [frame.t for frame in frames[Variant.SLOWER]] == [0, 1, 3, 4]
    zones, plane = (v.view(view, np.random.default_rng(0)) for v in (Variant.ZONES, Variant.PLANE))
    assert np.hypot(*(zones.table.outline - view.table.outline).T) == pytest.approx(10)
    assert abs(plane.table.outline - view.table.outline).max() > 5
    assert plane.as_file().center == view.as_file().center


def judged(truth, change=lambda events: events):
    """As a referee would have recorded it that made no mistake but for `change`."""
    events = [
        replace(e, odds=((e.player, 1.0),)) if isinstance(e, Play) else e
        for e in truth.in_force.values()
    ]
    return Hand(truth.players, truth.rules).revised(change(events))


def given_to(player, play, chance=0.9):
    def change(events):
        odds = (player, chance), (play.player, 1 - chance)
        wrong = replace(play, player=player, odds=odds)
        return [wrong if isinstance(e, Play) and e.t == play.t else e for e in events]

    return change


def only_copy(truth):
    """A card that one deck alone played, and another player."""
    plays = truth.events(Play)
    play = next(p for p in plays if sum(other.card == p.card for other in plays) == 1)
    return play, next(name for name in truth.players if name != play.player)


def test_the_truth_in_each_place_mends_just_that_kind_of_fault(truth):
    play, other = only_copy(truth)
    count = next(c for c in truth.events(NertzCount) if c.left)
    faults = {
        "piles": lambda events: [e for e in events if getattr(e, "t", 0) != play.t],
        "owners": given_to(other, play),
        "nertz": lambda events: [replace(e, left=e.left - 1) if e == count else e for e in events],
    }
    for fault, change in faults.items():
        counts = losses(truth, judged(truth, change))
        assert {part: counts[f"true_{part}_exact"] for part in faults} == {
            part: part == fault for part in faults
        }
    both = losses(truth, judged(truth, lambda events: faults["nertz"](faults["owners"](events))))
    assert (both["true_owners_exact"], both["true_owners_nertz_exact"]) == (0, 1)
    assert both["true_piles_owners_nertz_sure"] == 3


def test_the_table_counts_what_it_is_asked_to_until_every_score_is_sure(truth):
    (play, other), true = only_copy(truth), report(truth)
    hand = judged(truth, given_to(other, play))
    answered = once_answered(hand, Players(true, np.random.default_rng(1)))
    assert {said.kind for said in answered.said} == {"center"} and len(answered.said) <= 2
    assert not wrong_counts(true.scores, answered.report.scores)


def test_an_unsure_player_counts_their_cards_and_is_sometimes_one_off(truth):
    true, name = report(truth), truth.players[0]
    hand = judged(truth, lambda events: [*events, Doubt(1, (name,), "the video has a gap")])
    answered = once_answered(hand, Players(true, np.random.default_rng(1)))
    assert [said.player for said in answered.said] == [name]
    assert all(score.sure for score in answered.report.scores)
    rng, most = np.random.default_rng(0), max(true.scores, key=lambda s: s.count.center).count
    slips = [Players(true, rng).count(most.player).center - most.center for _ in range(600)]
    assert set(slips) == {-1, 0, 1} and slips.count(0) > 570


def test_a_table_that_is_not_found_has_every_score_wrong_and_unsure(trial):
    (tallies,) = judge_watched(trial, None)
    figures = tallies.figures()
    assert (figures["at_call_scores"], figures["at_call_scores_exact"]) == (3, 0)
    assert (figures["at_call_unsure"], figures["at_call_wrong_but_sure"]) == (3, 0)


def test_a_variant_counts_the_scores_that_differ_from_those_of_the_film_itself(trial, truth):
    (tallies,) = judge_watched(trial, None, usual=[Followed(truth, truth)])
    assert tallies.counts["scores_changed"] == 3


def test_scores_are_counted_by_how_sure_they_were_said_to_be(truth):
    first, second, _ = truth.players
    missed = next(play.t for play in truth.events(Play) if play.player == first)
    unsure = replace(next(c for c in truth.events(NertzCount) if c.player == second), t=1e3)
    doubt = replace(unsure, odds=((unsure.left + 1, 0.3),))
    seen = report(judged(truth, lambda events: [*(e for e in events if e.t != missed), doubt]))
    figures = compare(report(truth), seen, seen).figures()
    assert (figures["at_call_given_from_0.99"], figures["at_call_right_from_0.99"]) == (2, 1)
    assert (figures["at_call_given_from_0.5"], figures["at_call_right_from_0.5"]) == (1, 1)
    assert (figures["centers_right"], figures["nertz_piles_right"]) == (2, 3)


def plays_of(*landings):
    """One ace, laid by each of these players at these times."""
    return [Play(t, 1, DECK[0], player) for player, t in landings]


@pytest.mark.parametrize(
    ("true", "seen", "pairs"),
    [
        # Taking the nearest two first would leave one play missed and one false.
        ([("Fox", 1.0), ("Owl", 1.4)], [(None, 1.3), (None, 1.8)], {0: 0, 1: 1}),
        ([("Fox", 1.0), ("Owl", 1.2)], [("Owl", 1.0), ("Fox", 1.2)], {0: 1, 1: 0}),
        ([("Fox", 1.0), ("Owl", 1.6)], [("Fox", 1.3), ("Owl", 0.7)], {0: 0}),
        ([("Fox", 1.0)], [("Owl", 0.7), ("Owl", 1.1), ("Fox", 1.6)], {0: 1}),
        ([("Fox", 1.0)], [], {}),
        ([], [("Fox", 1.0)], {}),
    ],
)
def test_plays_are_paired_by_player_then_as_many_as_can_be_then_by_time(true, seen, pairs):
    assert paired(plays_of(*true), plays_of(*seen), 0.5) == pairs


def test_piles_are_paired_so_that_the_most_plays_lie_on_the_right_one(truth):
    def on_piles(*piles):
        plays = (replace(play, pile=n) for play, n in zip(truth.events(Play), piles, strict=False))
        return replace(report(truth), plays=tuple(plays))

    true, seen = on_piles(1, 1, 1, 1, 1, 2, 2), on_piles(7, 7, 7, 8, 8, 7, 7)
    assert compare(true, seen, seen).counts["right_pile"] == 4


def test_cards_show_only_while_they_are_on_top_and_a_blind_referee_sees_none(trial):
    tops = tops_that_show(trial, 12)
    plays = [d for d in trial.production.evening.deeds if d.act is Act.PLAY and d.t < 12]
    assert all(top.start <= t < top.end for top in tops for t in top.shown)
    assert any(top.shown[0] > top.start + 0.1 for top in tops)  # under the hand that laid it
    counts = tally_sight(tops, None).counts
    assert 0.7 * len(plays) < counts["center_cards"] <= len(plays)
    assert counts["layout_tops"] > 10
    assert counts["center_cards_seen"] == counts["layout_tops_seen"] == 0
