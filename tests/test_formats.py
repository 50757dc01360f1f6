"""What users stored must keep opening. The files in formats/ are never edited: add a version."""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from referee.capture.video import Video
from referee.game.decisions import Anchor, CenterCount, Credit, Void
from referee.ledger.outcome import outcome
from referee.night.club import amending, merging
from referee.night.hands import scorebook
from referee.night.hands.draft_counts import DraftCount
from referee.storage.archive import export_hand
from referee.storage.commands import Command
from referee.storage.importing import import_hand
from referee.storage.season import Season
from referee.storage.store import DATABASE, Store
from referee.storage.tables import Place
from referee.table.table_file import TableFile

ONE = Path(__file__).parent / "formats" / "1"
TWO = ONE.with_name("2")


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(script)


def assert_whole(store, number):
    stored = store.hands.get(number)
    assert (len(stored.hand.entries), len(stored.decisions)) == (16, 6)
    assert [score.points for score in stored.outcome.report.scores] == [-2, 10]
    assert stored.outcome.unplaced == ()
    assert stored.setup.table.as_toml() == TableFile.read(ONE / "table.toml").as_toml()
    assert len(list(Video(store.recordings.video(number)).frames())) == 16
    assert store.recordings.photo(number).exists() and len(stored.setup.marks) == 1
    assert store.deck(stored.setup.roster[0].deck).startswith(b"\x89PNG")


def test_a_data_folder_of_version_1(tmp_path):
    run_sql(tmp_path, (ONE / "database.sql").read_text("utf-8"))
    shutil.copytree(ONE / "hands", tmp_path / "hands")
    with Store(tmp_path) as store:
        assert store.filmed_match.standings.totals == {
            "Fox": 24,
            "Owl & Zoë": 15,
        }
        assert store.settings.budget_gb == 3.5
        assert [guest.role for guest in store.guests.all()] == ["scorekeeper"]
        assert_whole(store, 2)


def test_a_data_folder_of_version_2(tmp_path):
    run_sql(tmp_path, (TWO / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        first, second = reversed(store.matches.all())
        assert (first.standings.totals, first.standings.winners) == (
            {"Fox": 9, "Owl": 31},
            ("Owl",),
        )
        assert store.hands.get(1).to_redo.decisions[0].kind == "void"
        assert (second.record.follows, second.standings.totals) == (1, {"Fox": 4, "Owl": 6})
        assert [(p.name, p.handicap) for p in store.people.all()] == [("Fox", 11), ("Owl", None)]
        again = Command("first hand", store.database.rows("SELECT request FROM commands")[0][0])
        assert store.commands.once(again, lambda: 99) == 1


def test_a_data_folder_of_version_3(tmp_path):
    run_sql(tmp_path, (ONE.with_name("3") / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        assert store.indices == {1: "nl"}
        assert store.matches.get(1).standings.totals == {"Fox": 9, "Owl": 31}


def test_a_data_folder_of_version_4(tmp_path):
    run_sql(tmp_path, (ONE.with_name("4") / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        paper, second, first = store.matches.all()
        assert (first.standings.totals, first.standings.winners) == ({"Fox": 4, "Owl": 6}, ("Owl",))
        assert second.record.rules.hands == 3
        assert store.tables.all() == [Place(1, 1, has_camera=True), Place(2, 2, has_camera=False)]
        assert (paper.standings.winners, list(store.settings.presets)) == (("Fox",), ["Ours"])
        ladder = store.seasons.ladder(Season("Club"))
        assert [(rung.name, rung.matches, rung.wins) for rung in ladder] == [
            ("Owl", 2, 1),
            ("Fox", 2, 1),
        ]


def test_a_data_folder_of_version_5(tmp_path):
    run_sql(tmp_path, (ONE.with_name("5") / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        match, (draft,) = store.matches.get(1), store.drafts.waiting()
        assert match.standings.totals == {"Fox": 3, "Owl": 0}
        assert [added.hand for added in store.drafts.added(1)] == [1]
    count = DraftCount(draft.record, match.record.roster)
    assert [tally.center for tally in count.spread.tallies] == [2, 3]
    assert count.caller == "Owl"


def test_an_older_folder_gets_its_ladder_and_what_the_camera_measured(tmp_path):
    run_sql(tmp_path, (ONE / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        amending.finish(store, 1)
        career = store.seasons.career(Season(), store.people.named("Fox").id, "Fox")
        results = store.matches.get(1).hands[2].results
    assert career.rung.wins == 1
    assert sum(result.plays for result in results) > 0


def test_a_hand_file_of_version_1(tmp_path):
    with Store(tmp_path) as store:
        assert_whole(store, import_hand(store, ONE / "hand.zip"))


def test_a_hand_file_with_odds_and_an_answer(tmp_path):
    with Store(tmp_path) as store:
        report = store.hands.get(import_hand(store, ONE.with_name("3") / "hand.zip")).outcome.report
    assert [(s.points, round(s.probability, 2)) for s in report.scores] == [(1, 0.7), (-7, 0.7)]
    assert report.questions[0].text == "Fox, how many of your cards were in the center?"


def test_a_hand_that_is_imported_again_is_stored_once_and_keeps_its_corrections(tmp_path):
    with Store(tmp_path) as store:
        number = import_hand(store, ONE / "hand.zip")
        scorebook.decide(store, number, [Void()])
        assert import_hand(store, ONE / "hand.zip") == number
        assert len(store.matches.all()) == 1 and store.hands.get(number).outcome.void


def zipped_again(path, *folders):
    with zipfile.ZipFile(ONE / "hand.zip") as hand, zipfile.ZipFile(path, "w") as again:
        for folder in folders:
            for name in hand.namelist():
                again.writestr(f"{folder}{name}", hand.read(name))
                again.writestr(f"__MACOSX/{folder}._{name}", "left by the Finder")
    return path


@pytest.mark.parametrize("folder", ["hand/", "./", "Downloads/hand (1)/", "hand\\"])
def test_a_hand_that_was_unzipped_and_zipped_again(tmp_path, folder):
    with Store(tmp_path) as store:
        assert_whole(store, import_hand(store, zipped_again(tmp_path / "again.zip", folder)))


def test_of_two_hands_in_one_zip_neither_is_silently_dropped(referee, tmp_path):
    both = zipped_again(tmp_path / "both.zip", "one/", "two/")
    referee("replay", "--import", both, "--data", tmp_path).assert_refused("2 hands")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: run_sql(folder, "PRAGMA user_version = 99"), "newer release"),
        (lambda folder: (folder / DATABASE).write_text("notes " * 99), "not a database"),
    ],
)
def test_a_database_that_cannot_be_read_is_left_alone(referee, tmp_path, spoil, cause):
    spoil(tmp_path)
    before = (tmp_path / DATABASE).read_bytes()
    referee("replay", "--data", tmp_path).assert_refused(cause)
    assert (tmp_path / DATABASE).read_bytes() == before


def figures(store, number=1):
    return [(s.count.center, s.points) for s in store.hands.get(number).outcome.report.scores]


def test_a_hand_of_version_5_keeps_its_score_and_its_win_where_the_ledger_would_differ(tmp_path):
    run_sql(tmp_path, (ONE.with_name("5-camera") / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        assert outcome(store.hands.get(1).hand, []).report.scores[0].count.center == 4
        assert figures(store) == [(6, 6), (2, -4)]
        standings = store.matches.get(1).standings
        assert (standings.totals, standings.winners) == ({"Fox": 6, "Owl": -4}, ("Fox",))
        scorebook.decide(store, 1, [CenterCount(player="Fox", center=4)])
        assert figures(store) == [(4, 4), (2, -4)]
        store.hands.undo(1, store.hands.get(1).changes[-1].id)
        card = Anchor.of(store.hands.get(1).outcome.report.plays[-1])
        scorebook.decide(store, 1, [Credit(at=card, player="Fox")])
        assert [center for center, _ in figures(store)] == [5, 3]
        store.hands.undo(1, store.hands.get(1).changes[-1].id)
    with Store(tmp_path) as store:
        assert figures(store) == [(6, 6), (2, -4)]


def test_a_hand_file_keeps_the_score_that_it_was_saved_with(tmp_path):
    with Store(tmp_path) as store:
        first = import_hand(store, ONE.with_name("5-camera") / "hand.zip")
        export_hand(store, first, tmp_path / "again.zip")
    with Store(tmp_path / "another") as store:
        assert figures(store, import_hand(store, tmp_path / "again.zip")) == [(6, 6), (2, -4)]


def test_a_data_folder_and_a_hand_file_of_version_6(tmp_path):
    run_sql(tmp_path, (ONE.with_name("6") / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        imported = import_hand(store, ONE.with_name("6") / "hand.zip")
        assert figures(store) == figures(store, imported) == [(5, 5), (3, -3)]
        assert store.matches.get(1).standings.winners == ("Fox",)


def test_a_race_that_version_6_gave_to_both_still_scores_for_the_same_two(tmp_path):
    run_sql(tmp_path, (ONE.with_name("6-race") / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        imported = import_hand(store, ONE.with_name("6-race") / "hand.zip")
        assert figures(store) == figures(store, imported) == [(3, 3), (5, -1), (1, -1)]


def test_a_data_folder_and_a_hand_file_of_version_7(tmp_path):
    run_sql(tmp_path, (ONE.with_name("7") / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        for number in (1, import_hand(store, ONE.with_name("7") / "hand.zip")):
            (race,) = store.hands.get(number).outcome.report.races
            assert [(arm.player, arm.path[-1]) for arm in race.arms] == [
                ("Fox", (3.0, 0, 20)),
                ("Owl", (3.2, 0, -20)),
            ]
            assert figures(store, number) == [(4, 4), (4, -2), (0, -2)]
        record = store.hands.get(1).record
    assert (record.upload.size_bytes, record.judged_again_after) == (17_000_000, 14)


def test_a_data_folder_and_a_hand_file_of_version_8(tmp_path):
    run_sql(tmp_path, (ONE.with_name("8") / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        for number in (1, import_hand(store, ONE.with_name("8") / "hand.zip")):
            scores = store.hands.get(number).outcome.report.scores
            assert [(score.center, score.points) for score in scores] == [(None, -3), (9, 9)]
        (waiting,) = store.handed_in.waiting(store.matches.get(1))
        assert (waiting.player, waiting.points, store.settings.own_counts) == ("Owl", 7, True)
        assert store.hands.get(1).to_undo.by_player


def test_a_data_folder_of_version_9(tmp_path):
    run_sql(tmp_path, (ONE.with_name("9") / "database.sql").read_text("utf-8"))
    with Store(tmp_path) as store:
        assert store.tables.all() == [Place(1, 1, False), Place(2, 2, True), Place(3, None, False)]
        assert store.matches.get(1).standings.totals == {"Fox": 9, "Owl & Elk": 1}
        assert [person.name for person in store.people.all() if person.left] == ["Hare"]
        assert store.settings.night.until - store.settings.night.began == 12 * 3600
        assert store.matches.get(2).standings.winners == ("Wren",)
        merging.undo(store, 1)
        assert store.matches.get(2).standings.winners == ("Wrenn",)
