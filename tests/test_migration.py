"""Data folders of version 1 open with the results that they had."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import filelock
import pytest

from referee.game.rules import HouseRules
from referee.storage.schema import MIGRATIONS
from referee.storage.store import DATABASE, Store
from referee.web.match_view import history

RELEASED = (Path(__file__).parent / "formats" / "1" / "database.sql").read_text("utf-8")


def setup(names, **rules):
    sides = (zip(("player", "partner"), name.split("+"), strict=False) for name in names)
    return {"roster": [dict(side) for side in sides], "rules": HouseRules(**rules).model_dump()}


def folder_with(folder, *matches):
    """Each match is its record, and its hands: points by name (all 0 if void), and the target."""
    with closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.executescript(f"{MIGRATIONS[1]} PRAGMA user_version = 1;")
        run = database.execute
        for record, hands in matches:
            text = json.dumps({"imported": False} | record)
            match = run("INSERT INTO matches VALUES (NULL, 1, ?)", (text,)).lastrowid
            for points, target in hands:
                text = json.dumps(setup(points, target=target) | {"epoch": 1})
                summary = json.dumps({"points": {}, "counts": any(points.values())})
                hand = run(
                    "INSERT INTO hands VALUES (NULL,?,1,1,?,?)", (match, text, summary)
                ).lastrowid
                batch = [
                    {
                        "kind": "recount",
                        "player": n.replace("+", " & "),
                        "center": c,
                        "nertz_left": 0,
                    }
                    for n, c in points.items()
                ]
                batch.append({"kind": "void", "void": not any(points.values())})
                run("INSERT INTO decisions VALUES (NULL,?,1,?,0)", (hand, json.dumps(batch)))
    return Store(folder)


def result(store, number=1):
    standings = store.matches.get(number).standings
    return standings.totals, standings.winners


def test_renamed_players_keep_their_points_and_spellings_of_a_name_are_one_person(tmp_path):
    renamings = [{"last_hand": 1, "names": {"Fax": "Fox"}}]
    first = setup(["Fox", "Fax"]) | {"renamings": renamings}
    hands = [({"Fax": 10, "Owl": 3}, 100), ({"Fox": 5, "Fax": 1, "owl": 2}, 100)]
    with folder_with(tmp_path, (first, hands), (setup(["FOX"]), [({"FOX": 1}, 100)])) as store:
        assert result(store) == ({"Fox": 15, "Owl": 5, "Fax": 1}, ())
        assert store.hands.get(1).hand.players == ("Fox", "Owl")
        played = store.seasons.matches_played()
        assert {p.name: played[p.id] for p in store.people.all()} == {"FOX": 2, "Owl": 1, "Fax": 1}


def test_two_spellings_that_sat_at_one_table_stay_two_people(tmp_path):
    points = {"Jos\u00e9": 4, "Jose\u0301": 7}
    with folder_with(tmp_path, (setup(points), [(points, 100)])) as store:
        assert result(store) == (points, ())


@pytest.mark.parametrize(
    ("targets", "final", "winners"),
    [
        ((30, 100, 100), 100, ("Fox",)),
        ((200, 200, 200), 30, ("Fox",)),
        ((200, 200, 100), 150, ()),
        ((30, 200, 200), 40, ("Fox",)),
    ],
)
def test_a_match_whose_target_was_changed_ends_as_it_did(tmp_path, targets, final, winners):
    hands = [({"Fox": 40, "Owl": 1}, target) for target in targets]
    hands.append(({"Fox": 0, "Owl": 0}, targets[-1]))
    with folder_with(tmp_path, (setup(["Fox", "Owl"], target=final), hands)) as store:
        assert result(store) == ({"Fox": 120, "Owl": 3}, winners)


def test_teams_that_formed_in_a_match_keep_the_totals_that_they_had(tmp_path):
    hands = [({"Fox": 40, "Owl": 1}, 50), ({"Fox+Owl": 20}, 50)]
    with folder_with(tmp_path, (setup(["Fox+Owl"], target=50), hands)) as store:
        assert result(store) == ({"Fox": 40, "Owl": 1, "Fox & Owl": 20}, ())


def test_a_team_of_long_ago_does_not_overwrite_its_partners_later_totals(tmp_path):
    solo = {"Fox": 20, "Owl": 30, "Elk": 3}
    hands = [(solo, 100), ({"Fox+Owl": 1, "Elk": 1}, 100), (solo, 100)]
    with folder_with(tmp_path, (setup(["Fox+Elk", "Owl"]), hands)) as store:
        assert history(store).matches[0].totals == {"Fox & Elk": 40, "Owl": 60}


@pytest.fixture
def released(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.executescript(RELEASED)
    return tmp_path


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump()), database.execute("PRAGMA user_version").fetchone()


def test_a_corrected_count_that_a_ruling_did_not_move_stays_as_the_table_saw_it(released):
    late = {"kind": "credit", "at": {"t": 2.5, "card": "9C"}, "player": "Fox"}
    batch = [{"kind": "recount", "player": "Fox", "center": 3, "nertz_left": 2}, late]
    summary = {"points": {"Fox": -1, "Owl & Zoë": 9}}
    with closing(sqlite3.connect(released / DATABASE)) as database, database:
        database.execute("INSERT INTO decisions VALUES (NULL, 2, 1, ?, 0)", (json.dumps(batch),))
        database.execute("UPDATE hands SET summary = ? WHERE id = 2", (json.dumps(summary),))
    with Store(released) as store:
        assert store.matches.get(1).lines[1].points == summary["points"]


def test_even_a_reader_makes_a_backup_before_it_migrates(referee, released):
    before = dump(released / DATABASE)
    assert referee("replay", 1, "--data", released, "--json").json["scores"][0]["points"] == 26
    assert dump(released / "backups" / "referee-version-1.sqlite") == before


def test_nothing_is_migrated_with_no_backup_or_under_a_running_referee(referee, released):
    before = dump(released / DATABASE)
    with filelock.FileLock(released / "lock"):
        referee("replay", "--data", released).assert_refused("another referee")
    (released / "backups").write_text("a file, where the folder should be")
    referee("replay", "--data", released).assert_refused("must be backed up")
    assert dump(released / DATABASE) == before
