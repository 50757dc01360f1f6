"""Adjustments follow people, are never dropped, and can't be outrun by a win. So too Finish now."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import begin, change, current, decide, recount
from test_club import rows, score

from referee.game.roster import Entrant
from referee.storage.matches import StoredMatch
from referee.storage.records import Adjustment, MatchRecord, Result, Summary

NAMES = dict(enumerate("ABCDE", 1))
VOID = {"kind": "void", "void": True}


def adjust(host, player, points):
    made = {"player": player, "points": points, "reason": "misdeal"}
    host.post(f"/matches/{current(host)['id']}/adjustments", json=made).raise_for_status()


def play(host, *hands):
    match = current(host)["id"]
    return [score(host, match, points).raise_for_status().json()["id"] for points in hands]


def result(host):
    """On the page, which both score sheets must agree with."""
    match = current(host)
    sheet = host.get(f"/matches/{match['id']}/scores.json").json()
    assert (sheet["totals"], sheet["winners"]) == (match["totals"], match["winners"])
    listed = [(made["hand"], made["player"], made["points"]) for made in match["adjustments"]]
    assert [
        (made["hand"], made["player"], made["points"]) for made in sheet["adjustments"]
    ] == listed
    table = rows(host.get(f"/matches/{match['id']}/scores.csv"))
    assert all(row["total"] or row["adjustment"] for row in table)
    in_csv = [(int(r["hand"]), r["player"], int(r["adjustment"])) for r in table if r["adjustment"]]
    assert in_csv == listed
    return match["totals"], match["winners"], listed


@pytest.mark.parametrize(
    ("played", "then", "who", "totals"),
    [
        ({"P": 40, "R": 9}, [("P", "Q"), "R"], "P & Q", {"P & Q": 37, "R": 9}),
        ({"P": 40, "Q": 2, "R": 9}, [("Q", "P"), "R"], "Q & P", {"Q & P": 37, "R": 9}),
        ({"P & Q": 40, "R": 9}, ["P", "Q", "R"], "P", {"P": 37, "Q": 40, "R": 9}),
        ({"P & Q": 40, "R & S": 9}, [("P", "R"), ("Q", "S")], "P & R", {"P & R": 37, "Q & S": 40}),
    ],
)
def test_an_adjustment_after_a_change_of_partners(host, played, then, who, totals):
    begin(host, *played)
    play(host, played)
    change(host, *then).raise_for_status()
    adjust(host, who, -3)
    assert result(host) == (totals, [], [(1, who, -3)])
    play(host, dict.fromkeys(totals, 1))
    assert result(host)[0] == {side: total + 1 for side, total in totals.items()}


@pytest.mark.parametrize(
    ("more", "outcome"),
    [
        (5, ({"P": 82, "Q": 16}, [], [(4, "P", -20)])),
        (25, ({"P": 100, "Q": 12}, ["P"], [(3, "P", -20)])),
    ],
)
def test_a_win_that_a_correction_brings_forward_must_survive_a_later_penalty(host, more, outcome):
    begin(host, "P", "Q")
    hands = play(host, *({"P": points, "Q": 4} for points in (50, 25, 20, 2)))
    adjust(host, "P", -20)
    decide(host, hands[2], recount("P", 20 + more, 0)).raise_for_status()
    assert result(host) == outcome


def test_an_adjustment_whose_hand_is_left_out_counts_with_the_one_before(host):
    begin(host, "P", "Q", target=50)
    first, second = play(host, {"P": 40, "Q": 4}, {"P": 1, "Q": 4})
    adjust(host, "P", 10)
    decide(host, second, VOID).raise_for_status()
    assert result(host) == ({"P": 50, "Q": 4}, ["P"], [(1, "P", 10)])
    decide(host, first, VOID).raise_for_status()
    assert result(host) == ({"P": 10, "Q": 0}, [], [(0, "P", 10)])


def test_an_early_finish_whose_hand_is_left_out_holds_after_the_one_before(host):
    match = begin(host, "P", "Q")
    first, second = play(host, {"P": 9, "Q": 4}, {"P": 1, "Q": 30})
    host.post(f"/matches/{match}/finish").raise_for_status()
    decide(host, second, VOID).raise_for_status()
    assert (result(host)[1], current(host)["finished_early"]) == (["P"], True)
    decide(host, first, VOID).raise_for_status()
    play(host, {"P": 1, "Q": 2})
    assert (result(host)[1], current(host)["finished_early"]) == ([], False)


def test_finish_now_crowns_only_those_whom_it_named(host):
    match = begin(host, "P", "Q")
    play(host, {"P": 9, "Q": 4})
    stale = {"winners": current(host)["leaders"]}
    play(host, {"P": 1, "Q": 6})
    refused = host.post(f"/matches/{match}/finish", json=stale)
    assert (stale["winners"], refused.status_code, current(host)["over"]) == (["P"], 409, False)
    assert "P and Q would win now" in refused.json()["detail"]
    host.post(f"/matches/{match}/finish", json={"winners": ["Q", "P"]}).raise_for_status()
    assert current(host)["winners"] == ["P", "Q"]


@st.composite
def lineups(draw):
    waiting, sides = draw(st.permutations(list(NAMES)))[: draw(st.integers(2, 5))], []
    while waiting:
        size = draw(st.integers(1, 2))
        sides, waiting = [*sides, tuple(waiting[:size])], waiting[size:]
    return sides


points = st.lists(st.integers(-26, 52), min_size=5, max_size=5)
steps = st.lists(st.tuples(st.sampled_from(["hand", "void", "adjust"]), lineups(), points))


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(steps, lineups())
def test_totals_are_those_of_a_purse_for_each_person(happened, last):
    purses, hands, adjustments = {}, {}, []

    def total(side):
        return max((purses[person] for person in side if person in purses), default=0)

    for number, (kind, sides, scored) in enumerate(happened, 1):
        if kind == "adjust":
            side, after = sides[0], max(hands, default=None)
            adjustments.append(
                Adjustment(id=number, people=side, points=scored[0], reason="", hand=after)
            )
            start = min(0, total(side))
            purses |= {person: purses.get(person, start) + scored[0] for person in side}
            continue
        results = [
            Result(people=side, points=n, kings=0, sure=True, called=False)
            for side, n in zip(sides, scored, strict=False)
        ]
        goal = {"target": 10**6, "level_at_target": "play-on", "carries": True}
        hands[number] = Summary(results=results, counts=kind == "hand", void=kind == "void", **goal)
        if kind == "hand":
            purses |= {p: total(r.people) + r.points for r in results for p in r.people}
    roster = [Entrant.of(tuple(map(NAMES.get, side)), None) for side in last]
    record = MatchRecord(roster=roster, people=NAMES, adjustments=adjustments)
    match = StoredMatch(1, 0, record, hands)
    assert [match.with_newcomers.totals[e.name] for e in roster] == [*map(total, last)]
    assert [made.id for made in match.adjustment_lines] == [made.id for made in adjustments]
