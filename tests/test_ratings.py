"""Ratings are fair to those who play alone, in pairs, or to a tie."""

import itertools
import random

import pytest
from serving import begin, type_hand
from test_club import YESTERDAY, roster, rows
from test_formats import ONE, run_sql
from test_season import ladder, paper

from referee.game.ratings import Skill, after_match
from referee.storage import ratings
from referee.storage.season import Season
from referee.storage.store import Store

ALONE_AMONG_PAIRS = [[0], [1, 2], [3, 4]]


def placings(count):
    totals = itertools.product(range(count), repeat=count)
    return {tuple(1 + sum(other > own for other in each) for own in each) for each in totals}


def test_over_all_results_equals_gain_nothing_alone_or_in_a_pair():
    rated = [after_match({}, ALONE_AMONG_PAIRS, places) for places in placings(3)]
    for person in range(5):
        assert sum(skills[person].mean - Skill().mean for skills in rated) == pytest.approx(0)


def test_with_random_results_a_lone_player_tops_the_ladder_as_often_as_each_pair():
    tops = 0
    for rng in map(random.Random, range(200)):
        skills = {}
        for _ in range(30):
            skills |= after_match(skills, ALONE_AMONG_PAIRS, rng.sample([1, 2, 3], 3))
        tops += max(skills, key=skills.get) == 0
    assert 50 <= tops <= 84  # a third, within 2.5 standard deviations


@pytest.mark.parametrize(
    "places", [*sorted(placings(4))[::5], (1, 1, 3, 4, 5, 6), (1,) * 11 + (12,)]
)
def test_among_equals_a_better_place_earns_more_and_the_same_place_the_same(places):
    rated = after_match({}, [[n] for n in range(len(places))], places)
    for one, other in itertools.permutations(rated, 2):
        if places[one] == places[other]:
            assert rated[one] == pytest.approx(rated[other])
        else:
            assert (rated[one].mean > rated[other].mean) == (places[one] < places[other])


def test_whatever_the_skills_nobody_earns_less_by_scoring_more():
    for rng in map(random.Random, range(12)):
        skills = {n: Skill(rng.uniform(10, 40), rng.uniform(1, 8)) for n in range(7)}
        sides, others = [[0, 1], *([n] for n in range(2, 7))], rng.choices((1, 3, 5), k=5)
        earned = []
        for totals in ([own, *others] for own in range(7)):
            places = [1 + sum(other > own for other in totals) for own in totals]
            earned.append(round(after_match(skills, sides, places)[0].mean, 9))
        assert earned == sorted(earned)


def test_an_upgrade_rates_the_stored_matches_afresh(tmp_path):
    found = []
    for spoil in ("", "UPDATE ratings SET mean = 99;"):
        (folder := tmp_path / str(len(found))).mkdir()
        run_sql(folder, (ONE.with_name("4") / "database.sql").read_text("utf-8") + spoil)
        with Store(folder) as store:
            found.append([rung.rating for rung in store.seasons.ladder(Season())])
    assert found[0] == found[1] != [1000, 1000]


def test_matches_that_were_too_many_to_rate_at_once_are_rated_for_the_ladder(host, monkeypatch):
    first = {"Fox": 3, "Owl": 9}
    match = paper(host, 1, first)
    for day in (2, 2, 2, 3, 4):
        paper(host, day, {"Fox": 7, "Owl": day, "Elk": 3})
    whole = ladder(host), ladder(host, group="Club")
    monkeypatch.setattr(ratings, "MATCHES_A_TURN", 2)
    host.delete(f"/matches/{match}").raise_for_status()
    paper(host, 1, first)
    assert (ladder(host), ladder(host, group="Club")) == whole


def test_nobody_wins_on_the_ladder_by_playing_alone(host):
    sheet = {"date": YESTERDAY, "roster": roster("Fox & Owl"), "totals": {"Fox & Owl": 9}}
    assert "at least two" in host.post("/matches/paper", json=sheet).json()["detail"]
    begin(host, "Fox", target=10)
    type_hand(host, {"Fox": (20, 0)})
    assert ladder(host) == {}
    (row,) = rows(host.get("/results.csv"))
    assert (row["won"], row["finished"]) == ("no", "yes")
