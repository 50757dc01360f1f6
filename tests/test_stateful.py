"""Any run of commands, repeats, undos and restarts gives what its surviving facts give afresh."""

import itertools
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from serving import recount

from referee.game.decisions import Recount, Void
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night.club import matches
from referee.night.club.lineups import LineupChange, change_lineup
from referee.night.hands import scorebook
from referee.night.night import Night
from referee.storage.store import Store
from referee.web.app import create_app

LINEUPS = st.lists(st.integers(0, 3), min_size=2, max_size=3, unique=True)
RULES = st.fixed_dictionaries(
    {
        "target": st.sampled_from([30, 60, None]),
        "penalty": st.sampled_from([1, 2]),
        "level_at_target": st.sampled_from(["play-on", "shared-win"]),
    }
)
COUNTS = st.tuples(st.sampled_from([0, 16, 32]), st.sampled_from([0, 1]))


@dataclass
class Hand:
    """`states` has the hand as typed, and after each change: counts by person, and whether void."""

    match: int
    rules: dict
    states: list
    undone: list = field(default_factory=list)


def expected(hands):
    """Totals by person, and the winners."""
    totals = {}
    for hand in hands:
        counts, void = hand.states[-1]
        if void:
            continue
        for person, (center, left) in counts.items():
            totals[person] = totals.get(person, 0) + center - hand.rules["penalty"] * left
        best = max(totals[person] for person in counts)
        leaders = {person for person in counts if totals[person] == best}
        reached = hand.rules["target"] is None or best >= hand.rules["target"]
        if reached and (len(leaders) == 1 or hand.rules["level_at_target"] == "shared-win"):
            return totals, leaders
    return totals, set()


class Evening(RuleBasedStateMachine):
    app = None

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.names, self.hands, self.sent = ["Fox", "Owl", "Elk", "Wren"], {}, []
        self.serial, self.over, self.corrected = itertools.count(), {}, None
        self.start()

    def start(self):
        self.store = Store(Path(self.folder.name, "data"))
        night = Night(self.store)
        Evening.app = Evening.app or create_app(night)  # building the routes takes long
        self.app.state.house.night = night
        self.host = TestClient(self.app, "http://127.0.0.1/api")

    def send(self, method, path, body=None):
        request = {"json": body, "headers": {"Idempotency-Key": str(next(self.serial))}}
        answer = self.host.request(method, path, **request).raise_for_status()
        self.sent.append((method, path, request, answer.content))
        return answer

    def roster(self, people):
        return [{"player": self.names[person]} for person in people]

    def hands_of(self, match):
        return [hand for hand in self.hands.values() if hand.match == match]

    def pick(self, data):
        number = data.draw(st.sampled_from(sorted(self.hands)))
        self.corrected = self.hands[number].match
        return number, self.hands[number]

    @initialize(people=LINEUPS, rules=RULES)
    def first_match(self, people, rules):
        self.begin(people, rules)

    @rule(people=LINEUPS, rules=RULES)
    def begin(self, people, rules):
        self.send("POST", "/matches", {"roster": self.roster(people), "rules": rules})
        self.people, self.rules = people, rules

    @rule(people=LINEUPS, rules=RULES, shouted=st.booleans())
    def change(self, people, rules, shouted):
        known = self.store.filmed_match.record.people.values()
        roster = [
            {"player": e["player"].upper()} if shouted and e["player"] in known else e
            for e in self.roster(people)
        ]
        self.send("PUT", "/match", {"roster": roster, "rules": rules})
        self.people, self.rules = people, rules

    @rule()
    def rename(self):
        person = self.people[0]
        (number,) = self.store.filmed_match.record.ids((self.names[person],))
        self.names[person] = f"Name {next(self.serial)}"
        change = {"rules": self.rules, "relabelled": {number: self.names[person]}}
        self.send("PUT", "/match", {"roster": self.roster(self.people)} | change)

    @rule(hands=st.lists(st.lists(COUNTS, min_size=3, max_size=3), min_size=1, max_size=3))
    def type_hands(self, hands):
        for counts in (dict(zip(self.people, counts, strict=False)) for counts in hands):
            before = self.store.filmed_match.id
            was_won = expected(self.hands_of(before))[1]
            typed = [recount(self.names[person], *count) for person, count in counts.items()]
            number = self.send("POST", "/hands", {"counts": typed}).json()["id"]
            assert (self.store.filmed_match.id != before) == bool(was_won)
            self.hands[number] = Hand(self.store.filmed_match.id, self.rules, [(counts, False)])

    @precondition(lambda self: self.hands)
    @rule(data=st.data(), count=COUNTS, how=st.sampled_from(["recount", "void", "reseat"]))
    def correct(self, data, count, how):
        number, hand = self.pick(data)
        (counts, void), path = hand.states[-1], f"/hands/{number}/decisions"
        people = list(counts)
        if how == "recount":
            self.send("POST", path, [recount(self.names[people[0]], *count)])
            counts = counts | {people[0]: count}
        elif how == "void":
            self.send("POST", path, [{"kind": "void", "void": (void := not void)}])
        else:
            people = [*people[1:], people[0]]
            self.send("PUT", f"/hands/{number}/seats", {"seats": [self.names[p] for p in people]})
            counts = dict(zip(people, counts.values(), strict=True))
        hand.states.append((counts, void))
        hand.undone.clear()

    @precondition(lambda self: self.hands)
    @rule(data=st.data(), verb=st.sampled_from(["undo", "undo", "redo"]))
    def undo_or_redo_with_a_double_tap(self, data, verb):
        number, hand = self.pick(data)
        offered = self.host.get(f"/hands/{number}").json()[verb]
        source, target = (
            (hand.states, hand.undone) if verb == "undo" else (hand.undone, hand.states)
        )
        if len(source) > (verb == "undo"):
            for _ in range(2):
                self.send("POST", f"/hands/{number}/{verb}?change={offered['id']}")
            target.append(source.pop())
        elif verb == "undo":
            assert offered is None

    @rule(data=st.data())
    def repeat(self, data):
        method, path, request, content = self.sent[data.draw(st.integers(0, len(self.sent) - 1))]
        assert self.host.request(method, path, **request).raise_for_status().content == content

    @rule()
    def restart(self):
        self.store.close()
        self.start()

    def results(self, store):
        person = self.names.index
        return [
            ({person(n): t for n, t in s.totals.items()}, set(map(person, s.winners)))
            for s in (match.standings for match in reversed(store.matches.all()) if match.hands)
        ]

    @invariant()
    def results_follow_from_the_facts_and_no_finished_match_changes_by_itself(self):
        numbers = sorted({hand.match for hand in self.hands.values()})
        results = dict(zip(numbers, self.results(self.store), strict=True))
        assert results == {match: expected(self.hands_of(match)) for match in numbers}
        self.over.pop(self.corrected, None)
        assert {match: results[match] for match in self.over} == self.over
        self.over, self.corrected = {m: r for m, r in results.items() if r[1]}, None

    def enter_afresh(self, store, hands):
        """All are typed as void at first, so that a hand after the end stays in its match."""
        matches.begin(store, store.tables.filmed, [Entrant(player="Nobody")], HouseRules())
        numbers = []
        for hand in hands:
            counts = hand.states[-1][0]
            change = LineupChange(roster=self.roster(counts), rules=hand.rules)
            change_lineup(store, store.filmed_match.id, change)
            typed = [Recount(**recount(self.names[p], *count)) for p, count in counts.items()]
            numbers.append(scorebook.type_hand(store, None, typed, None))
            scorebook.decide(store, numbers[-1], [Void()])
        for number, hand in zip(numbers, hands, strict=True):
            scorebook.decide(store, number, [Void(void=hand.states[-1][1])])

    def teardown(self):
        with self.folder, self.store, Store(Path(self.folder.name, "afresh")) as fresh:
            with fresh.database.transaction():
                for match in sorted({hand.match for hand in self.hands.values()}):
                    self.enter_afresh(fresh, self.hands_of(match))
            assert self.results(fresh) == self.results(self.store)


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=15,
    stateful_step_count=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
