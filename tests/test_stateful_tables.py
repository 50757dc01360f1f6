"""In any run of a club night, from stale pages too, no command at one table changes another."""

import contextlib
import itertools
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from referee.game.cards import DECK
from referee.game.events import Call, NertzCount, Phase, PhaseChange, Play
from referee.game.hand import Hand
from referee.night.camera.logbook import Logbook
from referee.night.night import Night
from referee.pipeline.watch import Progress
from referee.storage.drafts import DraftCard, DraftPhoto, DraftRow
from referee.storage.store import Store
from referee.table.observations import RowCard
from referee.table.table_file import TableFile
from referee.web.app import create_app

ZONES = TableFile.read(Path(__file__).parent / "formats" / "1" / "table.toml")  # of two seats
SIDES = ["Fox", "Owl & Elk", "Wren", "Hare", "Lynx & Vole", "Mole", "Crow", "Toad & Newt"]
PAIRS = st.lists(st.sampled_from(SIDES), min_size=2, max_size=2, unique=True)
POINTS = st.tuples(st.integers(1, 6), st.integers(1, 6))
RULES = {"target": 999}  # so that a match ends only when someone finishes it
HOME = 0


def roster(sides):
    return [dict(zip(("player", "partner"), s.split(" & "), strict=False)) for s in sides]


@dataclass
class Match:
    table: int
    sides: list
    totals: Counter = field(default_factory=Counter)
    hands: list = field(default_factory=list)
    adjusted: bool = False
    over: bool = False


class ClubNight(RuleBasedStateMachine):
    app = None

    def __init__(self):
        super().__init__()
        self.folder, self.serial = tempfile.TemporaryDirectory(), itertools.count()
        self.matches, self.tables, self.camera, self.sent = {}, {HOME: None}, HOME, []
        self.start()

    def start(self):
        self.store = Store(Path(self.folder.name))
        night = Night(self.store)
        ClubNight.app = ClubNight.app or create_app(night)  # building the routes takes long
        self.app.state.house.night = night
        self.host = TestClient(self.app, "http://127.0.0.1/api")

    def teardown(self):
        self.store.close()
        self.folder.cleanup()

    def send(self, method, path, body=None, works=True):
        request = {"json": body, "headers": {"Idempotency-Key": str(next(self.serial))}}
        answer = self.host.request(method, path, **request)
        assert answer.is_success if works else answer.is_client_error, answer.text
        if works:
            self.sent.append((method, path, request, answer.content))
        return answer.json()["id"] if works and answer.content else None

    def stored(self):
        return {match.id: (match.record, match.hands) for match in self.store.matches.all()}

    @contextlib.contextmanager
    def only(self, *numbers):
        """Of all the matches that there are, none but these may change."""
        before = self.stored()
        yield
        after = self.stored()
        assert all(after.get(n) == was for n, was in before.items() if n not in numbers)

    def pick(self, data):
        """Mostly an open one, but a page may still show one that has left its table."""
        open_ = [number for number in self.tables.values() if number]
        number = data.draw(st.sampled_from(2 * open_ + sorted(self.matches)))
        return number, self.matches[number]

    def table_of(self, number):
        return next((table for table, there in self.tables.items() if there == number), None)

    def are_free(self, sides, table):
        others = (self.matches[n] for at, n in self.tables.items() if n and at != table)
        return not any(set(sides) & set(match.sides) for match in others if not match.over)

    def vacate(self, table):
        number = self.tables.pop(table)
        if number and not (self.matches[number].hands or self.matches[number].adjusted):
            del self.matches[number]

    def begun(self, table, number, sides):
        self.vacate(table)
        self.tables[table], self.matches[number] = number, Match(table, sides)

    def played(self, number, hand, points):
        match = self.matches[number]
        match.hands.append(hand)
        match.totals.update(dict(zip(match.sides, points, strict=True)))

    @initialize()
    def first_round(self):
        self.deal(SIDES, 3)

    @rule(order=st.permutations(SIDES), count=st.integers(1, 4))
    def deal(self, order, count):
        dealt = {table: order[2 * table - 2 : 2 * table] for table in range(1, count + 1)}
        self.send("POST", "/tables", {"tables": [*map(roster, dealt.values())], "rules": RULES})
        self.camera = 1 if HOME in self.tables else self.camera if self.camera in dealt else None
        for table in list(self.tables):
            self.vacate(table)
        for place in self.store.tables.all():
            assert place.match not in self.matches
            self.tables[place.number] = place.match
            self.matches[place.match] = Match(place.number, dealt[place.number])

    @rule(data=st.data())
    def close(self, data):
        table = data.draw(st.sampled_from([None, *self.tables.keys() - {HOME}]))
        closing = [table] if table else list(self.tables.keys() - {HOME})
        named = f"?match={self.tables[table]}" if table and self.tables[table] else ""
        with self.only(*(self.tables[each] for each in closing)):
            self.send("DELETE", f"/tables/{table}{named}" if table else "/tables")
        for each in closing:
            self.vacate(each)
        self.camera = None if self.camera in closing else self.camera
        if not self.tables:
            self.tables, self.camera = {HOME: None}, HOME

    @precondition(lambda self: self.matches)
    @rule(data=st.data(), sides=st.none() | PAIRS)
    def begin_in_place_of_a_match(self, data, sides):
        number, match = self.pick(data)
        path, body = "/matches/again", None
        if sides:
            path, body = "/matches", {"roster": roster(sides), "rules": RULES}
        sides = sides or match.sides
        table = self.table_of(number)
        works = table is not None and self.are_free(sides, table)
        with self.only(works and number):
            made = self.send("POST", f"{path}?match={number}", body, works)
            self.send("POST", f"{path}?match={number}", body, works=False)  # from a second phone
        if works:
            self.begun(table, made, sides)

    @rule(table=st.integers(0, 4), sides=PAIRS)
    def begin_at_a_table(self, table, sides):
        works = self.tables.get(table, "closed") is None and self.are_free(sides, table)
        with self.only():
            lineup = {"roster": roster(sides), "rules": RULES}
            made = self.send("POST", f"/matches?table={table}", lineup, works)
        if works:
            self.begun(table, made, sides)

    @precondition(lambda self: len([*filter(None, self.tables.values())]) > 1)
    @rule()
    def name_no_match(self):
        sides = self.matches[next(filter(None, self.tables.values()))].sides
        counts = [{"player": side, "points": 1} for side in sides]
        with self.only():
            self.send("POST", "/matches", {"roster": roster(sides)}, works=False)
            self.send("POST", "/matches/again", works=False)
            self.send("PUT", "/match", {"roster": roster(sides)}, works=False)
            self.send("PUT", "/table", ZONES.seating(sides).model_dump(), works=False)
            self.send("POST", "/hands", {"counts": counts}, works=False)

    @precondition(lambda self: self.matches)
    @rule(data=st.data(), camera=st.booleans())
    def resume(self, data, camera):
        number, match = self.pick(data)
        table = self.table_of(number)
        was_open = table is not None
        if not was_open:
            table = HOME if HOME in self.tables else match.table or max(self.tables) + 1
        works = was_open or self.are_free(match.sides, table)
        with self.only(works and number):
            self.send("POST", f"/matches/{number}/resume?camera={camera}", works=works)
        if works:
            self.tables[table] = number
            self.camera = table if was_open and camera else self.camera

    @precondition(lambda self: self.matches)
    @rule(data=st.data(), sides=PAIRS)
    def change_the_players(self, data, sides):
        number, match = self.pick(data)
        table = self.table_of(number)
        coming = set(sides) - set(match.sides)
        works = not match.over if table is None else self.are_free(coming, table)
        with self.only(works and number):
            lineup = {"roster": roster(sides), "rules": RULES}
            self.send("PUT", f"/match?match={number}", lineup, works)
        match.sides = sides if works else match.sides

    @precondition(lambda self: self.matches)
    @rule(data=st.data(), points=POINTS)
    def type_a_hand(self, data, points):
        number, match = self.pick(data)
        counts = [{"player": s, "points": n} for s, n in zip(match.sides, points, strict=True)]
        with self.only(number):
            hand = self.send("POST", f"/hands?match={number}", {"counts": counts}, not match.over)
        if hand:
            self.played(number, hand, points)

    @precondition(lambda self: self.matches)
    @rule(data=st.data(), points=POINTS)
    def add_a_hand_from_a_photo(self, data, points):
        """The photo has been read already, and shows each side's cards in a row of its own."""
        number, match = self.pick(data)
        if match.over:
            return
        draft, name = self.store.drafts.begin(number), f"{next(self.serial):016x}"
        rows = []
        for side, count in zip(match.sides, points, strict=True):
            deck = self.store.add_deck(side.encode())
            draft.record.owners[deck] = side
            seen = RowCard((0.5, 0.5), True, {str(deck): 1.0}, span=(0, 1 + next(self.serial)))
            rows.append(DraftRow(cards=[DraftCard(seen=seen)] * count, length=count))
        draft.record.photos = [DraftPhoto(id=name, digest=name, nertz=False, rows=rows)]
        self.store.drafts.save(draft)
        typed = {"typed": {side: {"nertz_left": 0} for side in match.sides}}
        with self.only(number):
            path = f"/drafts/{draft.id}?match={number}"
            edition = self.host.patch(path, json=typed).json()["draft"]["edition"]
            sent = {"json": {"draft": draft.id, "edition": edition}}
            for other in self.matches.keys() - {number} - self.lineage_of(number):
                assert self.host.post(f"/hands/counted?match={other}", **sent).is_client_error
            added = self.host.post(f"/hands/counted?match={number}", **sent)
        assert added.is_success, added.text
        self.played(number, added.json()["id"], points)

    def lineage_of(self, number):
        """The matches that its win led to, which may take over its photos."""
        later = {match.record.follows: match.id for match in self.store.matches.all()}
        return {later[number], *self.lineage_of(later[number])} if number in later else set()

    @precondition(lambda self: self.tables.get(self.camera))
    @rule(points=POINTS)
    def watch_a_hand(self, points):
        """From the tracker's events on. After a win it begins the table's next match."""
        number = self.tables[self.camera]
        match, seats = self.matches[number], ("Seat 1", "Seat 2")
        if not self.are_free(match.sides, self.camera):
            return  # those who have moved on are not under the camera
        owners = [seat for seat, count in zip(seats, points, strict=True) for _ in range(count)]
        events = [Play(t, 1, DECK[t], seat) for t, seat in enumerate(owners)]
        events += [NertzCount(20, seat, 0) for seat in seats]
        events += [PhaseChange(21, Phase.CALLED), Call(21, seats[0], True)]
        with self.only(number):
            self.send("PUT", f"/table?match={number}", ZONES.seating(match.sides).model_dump())
            logbook = Logbook(self.store, self.store.filmed_match, 0, None, None, lambda: None)
            view = SimpleNamespace(as_file=lambda: ZONES)
            seen = SimpleNamespace(view=view, observation=SimpleNamespace(t=22, spread=None))
            logbook.note(Progress(seen, Hand(seats, logbook.terms.rules).revised(events), False))
            hand = logbook.current
            logbook.close()
        assert (logbook.match != number) == match.over
        if match.over:
            self.begun(self.camera, logbook.match, match.sides)
        self.played(logbook.match, hand, points)

    @precondition(lambda self: self.matches)
    @rule(data=st.data(), points=st.sampled_from([-3, 5]))
    def adjust(self, data, points):
        number, match = self.pick(data)
        if not match.over:
            made = {"player": match.sides[0], "points": points, "reason": "A misdeal"}
            with self.only(number):
                self.send("POST", f"/matches/{number}/adjustments", made)
            match.totals[match.sides[0]] += points
            match.adjusted = True

    @precondition(lambda self: self.matches)
    @rule(data=st.data())
    def finish(self, data):
        number, match = self.pick(data)
        with self.only(number):
            self.send("POST", f"/matches/{number}/finish", works=bool(match.hands))
        match.over = bool(match.hands)

    @precondition(lambda self: self.matches)
    @rule(data=st.data())
    def delete(self, data):
        number, _ = self.pick(data)
        with self.only(number):
            self.send("DELETE", f"/matches/{number}")
        del self.matches[number]
        self.tables = {at: None if there == number else there for at, there in self.tables.items()}

    @rule(data=st.data())
    def repeat(self, data):
        method, path, request, content = data.draw(st.sampled_from(self.sent))
        with self.only():
            assert self.host.request(method, path, **request).raise_for_status().content == content

    @rule()
    def restart(self):
        with self.only():
            self.store.close()
            self.start()

    @invariant()
    def each_table_has_its_own_match_and_each_match_its_own_scores(self):
        places = self.store.tables.all()
        assert {place.number: place.match for place in places} == self.tables
        assert [p.number for p in places if p.has_camera] == [*{self.camera} - {None}]
        stored = {match.id: match for match in self.store.matches.all()}
        assert stored.keys() == self.matches.keys()
        for number, match in self.matches.items():
            standings, record = stored[number].standings, stored[number].record
            assert (list(stored[number].hands), standings.over) == (match.hands, match.over)
            assert Counter(standings.totals) == match.totals
            assert [entrant.name for entrant in record.roster] == match.sides


@pytest.mark.parametrize("nights", [5, pytest.param(60, marks=pytest.mark.slow)])
def test_no_command_at_one_table_changes_another(nights):
    chosen = settings(
        max_examples=nights,
        stateful_step_count=40,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(ClubNight, settings=chosen)
