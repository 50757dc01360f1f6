"""The step from version 1, where a player was only a name, to people with identities.

It works on the stored JSON itself, so that later changes to the records can't alter what it does.
"""

import json
import sqlite3
from typing import Any, TypeAlias

from referee.game.names import name_key

FIRST_VERSION = 2  # that has them

Record: TypeAlias = dict[str, Any]


def give_identities(database: sqlite3.Connection) -> None:
    run, known = database.execute, dict[str, int]()
    for number, text in run("SELECT id, record FROM matches ORDER BY id").fetchall():
        match = json.loads(text)
        rows = run("SELECT id, record FROM hands WHERE match = ? ORDER BY id", (number,)).fetchall()
        hands = {hand: json.loads(record) for hand, record in rows}
        _Cast(database, known, match).take_up(hands)
        query = "SELECT max(id) FROM hands WHERE match = ? AND json_extract(summary, '$.counts')"
        _keep_the_result(hands, match["rules"], run(query, (number,)).fetchone()[0] or 0)
        for hand, record in hands.items():
            run("UPDATE hands SET record = ? WHERE id = ?", (json.dumps(record), hand))
        run("UPDATE matches SET record = ? WHERE id = ?", (json.dumps(match), number))


class _Cast:
    """The people of one match. `known` has everyone from earlier matches, by their name's key."""

    def __init__(self, database: sqlite3.Connection, known: dict[str, int], match: Record) -> None:
        self._run, self._match = database.execute, match
        self._imported = match.get("imported", False)
        self._known = {} if self._imported else known
        self._names: dict[int, str] = {}

    def take_up(self, hands: dict[int, Record]) -> None:
        match, renamings = self._match, self._match.pop("renamings", [])
        sides = {_name(e): _side(e) for r in (*hands.values(), match) for e in r["roster"]}
        seated = self._identified([_side(entrant) for entrant in match["roster"]])
        for number, hand in hands.items():
            seats = now = [_name(entrant) for entrant in hand["roster"]]
            for renaming in renamings:
                if number <= renaming["last_hand"]:
                    now = [renaming["names"].get(name, name) for name in now]
            people = self._identified([sides.get(name, name.split(" & ", 1)) for name in now])
            hand |= {"people": dict(zip(seats, people, strict=True)), "carries": False}
        match["people"] = self._names
        for entrant, side in zip(match["roster"], seated, strict=True):
            handicaps = {name_key(n): size for n, size in match["rules"]["handicaps"].items()}
            own = handicaps.get(name_key(_name(entrant))) if len(side) == 1 else None
            for person in side:
                statement = "UPDATE people SET deck = ?, handicap = ? WHERE id = ?"
                self._run(statement, (entrant.get("deck"), own, person))

    def _identified(self, sides: list[list[str]]) -> list[list[int]]:
        """Two spellings of a name are one person, unless both sat at this table."""
        people = [name for side in sides for name in side]
        exact = {name: person for person, name in self._names.items()}
        found = {name: exact[name] for name in people if name in exact}
        for name in (name for name in people if name not in found):
            person = self._known.get(name_key(name))
            if person is None or person in found.values():
                person = self._new(name)
            found[name] = person
            if person not in self._names:
                self._names[person] = name
                self._run("UPDATE people SET name = ? WHERE id = ?", (name, person))
        return [[found[name] for name in side] for side in sides]

    def _new(self, name: str) -> int:
        if self._imported:
            return -1 - len(self._names)
        person = self._run("INSERT INTO people (name) VALUES (?)", (name,)).lastrowid or 0
        self._known.setdefault(name_key(name), person)
        return person


def _keep_the_result(hands: dict[int, Record], final: Record, deciding: int) -> None:
    """Version 1 judged only the last hand that counted, by the match's final target.

    Now every hand may end the match, so the earlier ones get the hardest goal that it ever had.
    """
    ever = [final, *(hand["rules"] for hand in hands.values())]
    play_on = any(rules["level_at_target"] == "play-on" for rules in ever)
    hardest = {
        "target": max((rules["target"] for rules in ever), key=lambda target: target or 0),
        "level_at_target": "play-on" if play_on else "shared-win",
    }
    for number, hand in hands.items():
        hand["rules"] |= hardest if number < deciding else {key: final[key] for key in hardest}


def _side(entrant: Record) -> list[str]:
    return [entrant["player"], *filter(None, [entrant.get("partner")])]


def _name(entrant: Record) -> str:
    return " & ".join(_side(entrant))
