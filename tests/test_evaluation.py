"""`referee evaluate` measures what a user would get, and traces each wrong score to a cause."""

import itertools
import shutil
from dataclasses import replace

import numpy as np
import pytest

from referee.files import shipped
from referee.game.documents import report_document
from referee.game.events import Doubt, NertzCount, Play
from referee.game.hand import Hand
from referee.game.report import report
from referee.game.rules import HouseRules
from referee.lab.evaluation.blame import blame
from referee.lab.evaluation.cache import Cache
from referee.lab.evaluation.circumstances import circumstances
from referee.lab.evaluation.compare import compare
from referee.lab.evaluation.costs import NO_CAUSE, Fault, Occasion, costs, fault_costs
from referee.lab.evaluation.hands import followed, judge_watched
from referee.lab.evaluation.sets import SeedSet
from referee.lab.evaluation.sight import tally_sight, tops_that_show
from referee.lab.evaluation.trials import Trial
from referee.lab.evaluation.watching import watch_film
from referee.lab.simulation.play.habits import Habit
from referee.lab.simulation.play.truth import Act
from referee.lab.simulation.production import Production, Script
from referee.vision.scene.view import View


def test_the_sets_share_no_seed_and_the_blind_one_has_forty_hands():
    assert all(
        abs(a.first_seed - b.first_seed) > 10_000 for a, b in itertools.combinations(SeedSet, 2)
    )
    assert SeedSet.BLIND.hands == 40


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--set", "blind", "--misses"), "stay blind"),
        (("--set", "fit", "--seed", 1), "--seed"),
        (("--set", "best"), "fit, study, blind"),
    ],
)
def test_bad_flags_are_refused(referee, flags, cause):
    referee("evaluate", *flags).assert_refused(cause)


@pytest.mark.slow
def test_a_trial_is_refereed_just_as_watch_referees_its_film(referee, tmp_path):
    rules = HouseRules(nertz_size=2)
    trial = Trial(Production.of(Script(6, 2, False, 0.1, 15, rules, called_within_s=6)), False)
    trial.film(film := tmp_path / "hand.mp4")
    watched = watch_film(trial, film)
    judged = followed(watched.view.table, rules, watched.observations, trial.scored_at_s).final
    (tmp_path / "rules.toml").write_text("nertz_size = 2")
    names = [word for name in watched.view.table.players for word in ("--name", name)]
    assert referee("calibrate", film, "--out", tmp_path / "table.toml", *names).status == 0
    flags = "--table", tmp_path / "table.toml", "--rules", tmp_path / "rules.toml", "--json"
    assert referee("watch", film, *flags).json == report_document(report(judged))
    tops = tops_that_show(trial.production, trial.scored_at_s)
    sight = tally_sight(trial.production, tops, watched).counts
    assert sight["center_cards_seen"] == sight["center_cards"] > 0
    assert sight["layout_tops_seen"] >= 0.8 * sight["layout_tops"] > 0
    counts = judge_watched(trial, watched).counts
    assert counts["seats_found"] == 2 and counts["plays_found"] > 0


@pytest.fixture
def kept(tmp_path):
    """Asks the cache for a seed's observations, and returns what had to be made."""
    cache, made = Cache(tmp_path), []

    def film(path):
        made.append("film")
        path.write_text("film")

    def ask(seed):
        def watch(path):
            path.write_text(f"observations of the {cache.film(seed, film).read_text()}")
            made.append("observations")

        made.clear()
        assert cache.observations(seed, watch).read_text() == "observations of the film"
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


def test_a_film_that_was_broken_off_is_not_kept(kept, tmp_path):
    def broken_off(path):
        path.write_text("fi")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Cache(tmp_path).film(1, broken_off)
    assert kept(1) == ["film", "observations"]


def test_a_common_but_harmless_cause_costs_nothing():
    def occasions(count, spoiled, *causes):
        cost = {Fault.WRONG_PLAYER: 0.5} if spoiled else {}
        return [Occasion("play", frozenset(causes), spoiled, cost)] * count

    deeds = occasions(200, False, "left") + occasions(200, False)
    deeds += occasions(10, True, "left", "toss") + occasions(10, False, "left", "toss")
    deeds += occasions(2, True, "toss") + occasions(2, False, "toss")
    found = {cost.cause: (cost.scores, cost.deeds, cost.spoiled) for cost in costs(deeds, ["rest"])}
    assert found == {
        "toss": (6.0, 24, 12),
        "left": (0.0, 220, 10),
        "rest": (0.0, 0, 0),
        NO_CAUSE: (0.0, 424, 12),
    }


@pytest.fixture(scope="module")
def production():
    return Production.of(Script(3, 3, False, 0, 30, HouseRules(nertz_size=6), called_within_s=40))


@pytest.fixture(scope="module")
def true_view(production):
    venue = production.evening.timeline.venue
    return View(np.linalg.inv(venue.view), venue.table, venue.size)


def flawless_events(production):
    """What a referee that made no mistake would have recorded."""
    truth, deeds = production.evening.hands[0], production.evening.deeds
    events = [event for event in truth.in_force.values() if not isinstance(event, NertzCount)]
    for player in truth.players:
        shed = sorted(d.t for d in deeds if (d.act, d.player) == (Act.SHED, player))
        events += [NertzCount(t, player, 6 - gone) for gone, t in enumerate([0, *shed])]
    return events


def judged(production, events, players=None):
    truth = production.evening.hands[0]
    return Hand(players or truth.players, truth.rules).revised(events)


def test_a_flawless_referee_is_blamed_for_nothing(production, true_view):
    occasions = blame(production, true_view, judged(production, flawless_events(production)))
    assert fault_costs(occasions) == {}
    assert not any(occasion.spoiled for occasion in occasions if occasion.kind in list(Act))


def test_a_card_given_to_another_player_costs_two_scores(production, true_view):
    toss = next(
        d for d in production.evening.deeds if d.act is Act.PLAY and Habit.TOSSING in d.habits
    )
    other = next(name for name in true_view.table.players if name != toss.player)
    events = [
        replace(e, player=other) if isinstance(e, Play) and e.t == toss.t else e
        for e in flawless_events(production)
    ]
    occasions = blame(production, true_view, judged(production, events))
    assert fault_costs(occasions) == {"wrong-player": 2}
    (guilty,) = [occasion for occasion in occasions if sum(occasion.scores.values())]
    assert Habit.TOSSING in guilty.causes
    assert sum(cost.scores for cost in costs(occasions)) == pytest.approx(2, abs=0.2)


def test_a_card_missed_just_after_its_pile_was_tidied_is_charged_to_tidying(production, true_view):
    play = next(deed for deed in production.evening.deeds if deed.act is Act.PLAY)
    tidying = replace(play, t=play.t - 1, act=Act.TOUCH, habits=frozenset([Habit.TIDYING]))
    evening = replace(production.evening, deeds=(tidying, *production.evening.deeds))
    assert Habit.TIDYING in circumstances(play, replace(production, evening=evening), true_view)
    assert Habit.TIDYING not in circumstances(play, production, true_view)


def test_plays_lost_when_a_hand_is_split_in_two_are_charged_to_that(production, true_view):
    events = [e for e in flawless_events(production) if not (isinstance(e, Play) and e.t < 8)]
    occasions = blame(production, true_view, judged(production, events), began_s=8)
    assert costs(occasions)[0].cause == "taken-for-over"


def test_two_slips_share_one_wrong_score(production, true_view):
    events = flawless_events(production)
    play = next(event for event in events if isinstance(event, Play))
    last = [e for e in events if isinstance(e, NertzCount) and e.player == play.player][-1]
    seen = judged(production, [event for event in events if event not in (play, last)])
    traced = fault_costs(blame(production, true_view, seen))
    assert traced == {"play-missed": 0.5, "nertz-card-missed": 0.5}


def test_a_table_that_is_not_found_has_every_score_wrong_and_unsure(production):
    tallies = judge_watched(Trial(production, False), None)
    figures = tallies.figures()
    assert (figures["at_call_scores"], figures["at_call_scores_exact"]) == (3, 0)
    assert (figures["at_call_unsure"], figures["wrong_but_sure"]) == (3, 0)
    assert fault_costs(tallies.occasions) == {"no-seat": 3}


def test_scores_are_counted_by_how_sure_they_were_said_to_be(production):
    events, players = flawless_events(production), production.evening.hands[0].players
    missed = next(e for e in events if isinstance(e, Play) and e.player == players[0])
    events = [*(e for e in events if e is not missed), Doubt(1, players[1:2], "who played it?")]
    seen = report(judged(production, events, players[::-1]))
    figures = compare(report(production.evening.hands[0]), seen, seen).figures()
    assert (figures["at_call_given_from_0.99"], figures["at_call_right_from_0.99"]) == (2, 1)
    assert (figures["at_call_given_from_0.5"], figures["at_call_right_from_0.5"]) == (1, 1)


def test_cards_show_only_while_they_are_on_top_and_a_blind_referee_sees_none(production):
    tops = tops_that_show(production, 12)
    plays = [d for d in production.evening.deeds if d.act is Act.PLAY and d.t < 12]
    assert all(top.start <= t < top.end for top in tops for t in top.shown)
    assert any(top.shown[0] > top.start + 0.1 for top in tops)  # under the hand that laid it
    counts = tally_sight(production, tops, None).counts
    assert 0.7 * len(plays) < counts["center_cards"] <= len(plays)
    assert counts["layout_tops"] > 10
    assert counts["center_cards_seen"] == counts["layout_tops_seen"] == 0
