"""Counting a hand from a phone's photos on the dashboard."""

import errno
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import cv2
import pytest
from browsing import look_first, press, shows, type_cards
from pictures import BLUE, GREEN, RED, back, from_a_phone
from serving import Server, begin, current

from referee.capture.photos import jpeg_of, picture_of
from referee.game.cards import DECK
from referee.game.events import NertzCount, Play
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night.club import matches
from referee.night.hands import photo_drafts
from referee.night.hands.seats import new_hand
from referee.storage.store import Store

BACKS = {"A": back(14, RED), "B": back(14, BLUE), "C": back(4, GREEN)}
CENTER = "ABCAAABAB", "BCAABA"  # 8, 5 and 2 cards
PLAYERS = "Fox", "Owl", "Elk"


@cache
def photo(*rows, **how):
    return jpeg_of(from_a_phone([[BACKS.get(c, "KS") for c in row] for row in rows], **how), 90)


def draft_of(answer):
    assert answer.is_success, answer.text
    return answer.json()["draft"]


def send(host, content, **params):
    return host.post("/photos", content=content, params=params)


def change(host, draft, **fields):
    return draft_of(host.patch(f"/drafts/{draft['id']}", json=fields))


def change_row(host, draft, row, **fields):
    path = f"/drafts/{draft['id']}/photos/{draft['photos'][0]['id']}/rows/{row}"
    return draft_of(host.patch(path, json=fields))


def add(host, draft):
    return host.post("/hands/counted", json={"draft": draft["id"], "edition": draft["edition"]})


def begun(host, *more, rows=CENTER, **rules):
    """A match with one photo, whose backs go to the players from the commonest down."""
    begin(host, *PLAYERS, *more, **rules)
    draft = draft_of(send(host, photo(*rows)))
    decks = [design["deck"] for design in draft["designs"]]
    return change(host, draft, owners=dict(zip(decks, PLAYERS, strict=True)))


def piles(*left, players=PLAYERS):
    return {name: {"nertz_left": cards} for name, cards in zip(players, left, strict=True)}


def centers(draft):
    return [count["center"] for count in draft["counts"]]


def scores(host, added):
    return host.get(f"/hands/{added.raise_for_status().json()['id']}").json()["scores"]


def test_backs_are_grouped_the_first_time_and_then_remembered(host):
    assert centers(begun(host, bonus=10)) == [8, 5, 2]
    draft = draft_of(send(host, photo("BBCB"), nertz=True))
    assert draft["caller"] == "Fox"
    first, again = (add(host, draft).json() for _ in range(2))
    assert first == again
    assert current(host)["totals"] == {"Fox": 18, "Owl": -1, "Elk": 0}
    shown = host.get(f"/hands/{first['id']}").json()
    assert all(score["sure"] for score in shown["scores"])
    assert Counter(m["player"] for m in shown["marks"] if m["nertz"]) == {"Owl": 3, "Elk": 1}
    assert picture_of(host.get(f"/hands/{shown['id']}/photo").content).shape[:2] == (1600, 1280)
    assert host.get(f"/photos/{draft['photos'][0]['id']}").status_code == 404

    assert centers(draft_of(send(host, photo("CACBBB", bearing=1, sideways=False)))) == [1, 3, 2]


@pytest.mark.parametrize("rows", [CENTER, CENTER[::-1]])
def test_rows_are_numbered_from_the_top_of_the_photo_down(host, rows):
    shown = begun(host, rows=rows)["photos"][0]["rows"]
    owners = dict(zip("ABC", PLAYERS, strict=True))
    assert [[t["player"] for t in row["tiles"]] for row in shown] == [
        [owners[card] for card in row] for row in rows
    ]


def test_a_face_in_a_row_is_shown_and_people_can_say_whose_it_is(host):
    draft = begun(host, rows=("ABABA*", "CAABC"))
    row = draft["photos"][0]["rows"][0]
    assert "face up" in row["doubt"] and all(count["doubts"] for count in draft["counts"])
    draft = change_row(host, draft, 0, cards={row["tiles"][-1]["card"]: ["Elk"]})
    assert centers(draft) == [5, 3, 3]
    assert not any(count["doubts"] for count in draft["counts"])


def test_the_count_is_of_the_photos_that_are_there_now(host):
    first = begun(host)["photos"][0]["id"]
    assert "in this hand already" in send(host, photo(*CENTER)).json()["detail"]
    draft = draft_of(send(host, photo(CENTER[0], "CCAB", tilt=0.2)))
    assert centers(draft) == [9, 6, 4]
    assert [row["also_in"] for row in draft["photos"][1]["rows"]] == [1, None]
    draft = draft_of(host.delete(f"/drafts/{draft['id']}/photos/{first}"))
    assert centers(draft) == [6, 4, 3]
    draft = draft_of(send(host, photo("BBCB"), instead=draft["photos"][0]["id"]))
    assert centers(draft) == [0, 3, 1]


def test_a_retake_that_is_refused_leaves_the_old_photo_and_the_reason(host):
    draft = begun(host)
    assert send(host, photo(), instead=draft["photos"][0]["id"]).status_code == 400
    now = host.get("/photos").json()
    assert now["draft"] == draft and "no face-down cards" in now["refusal"]


def test_cards_that_were_scored_do_not_score_again_unless_that_hand_is_void(host):
    added = add(host, change(host, begun(host), typed=piles(0, 1, 2))).json()["id"]
    for again in (photo(*CENTER), photo(*CENTER, tilt=0.2)):
        assert "scored in hand 1" in send(host, again).json()["detail"]
    assert host.get("/photos").json()["draft"] is None
    host.post(f"/hands/{added}/decisions", json=[{"kind": "void"}]).raise_for_status()
    assert centers(draft_of(send(host, photo(*CENTER)))) == [8, 5, 2]


@pytest.mark.parametrize(
    ("route", "body"), [("decisions", [{"kind": "void", "void": False}]), ("undo", {})]
)
def test_a_void_hand_does_not_come_back_once_its_cards_have_scored_again(host, route, body):
    typed = piles(0, 1, 2)
    first = add(host, change(host, begun(host), typed=typed)).json()["id"]
    host.post(f"/hands/{first}/decisions", json=[{"kind": "void"}]).raise_for_status()
    second = add(host, change(host, draft_of(send(host, photo(*CENTER))), typed=typed)).json()["id"]
    assert "count only once" in host.post(f"/hands/{first}/{route}", json=body).json()["detail"]
    assert current(host)["totals"]["Fox"] == 8
    host.post(f"/hands/{second}/decisions", json=[{"kind": "void"}]).raise_for_status()
    host.post(f"/hands/{first}/{route}", json=body).raise_for_status()
    assert current(host)["totals"]["Fox"] == 8


def test_typed_counts_outlast_the_last_photo(host):
    draft = change(host, begun(host), typed=piles(0, 1, 2))
    draft = draft_of(host.delete(f"/drafts/{draft['id']}/photos/{draft['photos'][0]['id']}"))
    assert [(c["center"], c["typed"]["nertz_left"]) for c in draft["counts"]] == [
        (None, left) for left in (0, 1, 2)
    ]
    assert "needs a photo of the center" in add(host, draft).json()["detail"]
    draft = change(host, draft, typed={name: {"center": 6} for name in PLAYERS})
    shown = scores(host, add(host, draft))
    assert [(s["points"], s["sure"]) for s in shown] == [(6, True), (4, True), (2, True)]


def test_a_nertz_pile_that_is_missing_or_too_large_is_warned_of_before_the_hand_is_added(host):
    change(host, begun(host), typed={"Fox": {"nertz_left": 0}})
    draft = draft_of(send(host, photo("BBBB"), nertz=True))
    assert [" ".join(count["doubts"])[:31] for count in draft["counts"]] == [
        *("", ""),
        "their Nertz pile is in no photo",
    ]
    draft = change(host, draft, typed={"Elk": {"nertz_left": 20}})
    assert "can't have 20" in draft["counts"][2]["doubts"][0]


def test_a_hand_is_added_only_as_its_sender_saw_it(host):
    stale = change(host, begun(host), typed=piles(0, 1, 2))
    change(host, stale, typed={"Owl": {"center": 7}})
    assert add(host, stale).status_code == 409
    assert current(host)["hands"] == []


def test_a_hand_waits_for_a_photo_that_another_phone_has_sent(host, night):
    draft = change(host, begun(host), typed=piles(0, 1, 2))
    night.photos.under_way[current(host)["id"]] += 1
    assert "still being counted" in add(host, draft).json()["detail"]


def test_a_card_that_got_a_neighbour_still_goes_with_its_back(host):
    draft = begun(host)
    first, (fox, owl, _) = draft["photos"][0]["rows"][0]["tiles"][0], draft["designs"]
    change_row(host, draft, 0, cards={first["card"]: [None, "Elk"]})
    assert centers(change(host, draft, owners={fox["deck"]: "Owl", owl["deck"]: "Fox"})) == [
        5,
        8,
        3,
    ]


def test_a_player_with_no_back_leaves_everyone_unsure_until_their_count_is_typed(host):
    draft = change(host, begun(host, "Yak"), typed=piles(0, 1, 2, 3, players=(*PLAYERS, "Yak")))
    assert all("no back has been given to Yak" in c["doubts"][0] for c in draft["counts"])
    draft = change(host, draft, typed={"Yak": {"center": 0}})
    assert all(score["sure"] for score in scores(host, add(host, draft)))


def test_kings_confirm_nothing_and_a_typed_count_confirms_only_itself(host):
    draft = begun(host, rows=("ABABA*", "CAABC"), king_bonus=5)
    typed = {name: left | {"kings": 1} for name, left in piles(0, 1, 2).items()}
    typed["Elk"]["center"] = 3
    shown = scores(host, add(host, change(host, draft, typed=typed)))
    assert [(s["points"], s["sure"]) for s in shown] == [(10, False), (6, False), (4, True)]


def test_cards_are_removed_added_and_given_to_others(host):
    draft = begun(host)
    first, second, *_ = (tile["card"] for tile in draft["photos"][0]["rows"][0]["tiles"])
    for _ in range(2):
        draft = change_row(host, draft, 0, cards={first: [], second: ["elk", "Elk"]})
    assert centers(draft) == [7, 4, 4]
    assert centers(change_row(host, draft, 1, counts=False)) == [4, 2, 3]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"Fox": {"nertz_left": 0}}, "are left for Owl and Elk"), (piles(0, 20, 1), "can't have 20")],
)
def test_a_hand_that_makes_no_sense_is_not_added(host, typed, cause):
    assert cause in add(host, change(host, begun(host), typed=typed)).json()["detail"]
    assert current(host)["hands"] == []


def test_a_hand_whose_pictures_were_deleted_is_still_added(host, night):
    draft = change(host, begun(host), typed=piles(0, 1, 2))
    host.delete("/footage").raise_for_status()
    assert not any((night.store.folder / "drafts").iterdir())
    assert [score["center"] for score in scores(host, add(host, draft))] == [8, 5, 2]


def test_a_full_disk_leaves_no_half_of_a_photo(host, night, monkeypatch):
    def half_written(path, content, write=Path.write_bytes):
        write(path, content[:999])
        raise OSError(errno.ENOSPC, "No space left on device")

    draft = change(host, begun(host), typed=piles(0, 1, 2))
    monkeypatch.setattr(Path, "write_bytes", half_written)
    assert send(host, photo("BBCB")).status_code == 507
    assert host.get("/photos").json()["draft"] == draft
    added = add(host, draft).json()["id"]
    assert not host.get(f"/hands/{added}").json()["has_photo"]
    assert not [*night.store.folder.glob("hands/*"), *night.store.folder.glob("drafts/*")]


def test_large_photos_are_opened_smaller_and_one_at_a_time(host, monkeypatch):
    begin(host, *PLAYERS)
    alone, sizes = threading.Lock(), []

    def counting(_store, _match, picture, *_):
        assert alone.acquire(blocking=False)
        sizes.append(picture.shape[:2])
        time.sleep(0.1)
        alone.release()

    monkeypatch.setattr(photo_drafts, "add_photo", counting)
    large = jpeg_of(cv2.resize(picture_of(photo(*CENTER)), (6400, 4000)))
    with ThreadPoolExecutor(3) as phones:
        assert all(answer.is_success for answer in phones.map(send, [host] * 3, [large] * 3))
    assert sizes == [(2000, 3200)] * 3


def watched_in_doubt(store):
    """The camera saw 8, 5 and 2 cards, but took one of Owl's for more likely Fox's."""
    seats = ["Seat 1"] * 8 + ["Seat 2"] * 4 + ["Seat 3"] * 2
    events = [Play(t, 1, DECK[t], seat) for t, seat in enumerate(seats)]
    events += [Play(20, 2, DECK[20], "Seat 1", odds=(("Seat 1", 0.6), ("Seat 2", 0.4)))]
    events += [NertzCount(20, seat, 0) for seat in {*seats}]
    match = store.filmed_match
    number = store.hands.add(match.id, new_hand(match.record, None, 0), finished=True)
    store.hands.log(number, store.hands.get(number).logged.revised(events))
    return number


@pytest.mark.slow
def test_a_photo_of_twelve_players_backs_is_right_or_unsure(host):
    players = [f"Bird {number}" for number in range(12)]
    backs = [back(design, ink) for design in (4, 14, 7, 21) for ink in (RED, BLUE, GREEN)]
    order = [deck for turn in (1, 5, 7) for deck in (turn * n % 12 for n in range(12))]
    rows = [[backs[deck] for deck in row] for row in (order[:13], order[13:25], order[25:])]
    begin(host, *players, target=99, nertz_size=10)
    draft = draft_of(send(host, jpeg_of(from_a_phone(rows, tilt=0.2), 90)))
    decks = [design["deck"] for design in draft["designs"]]
    draft = change(host, draft, owners=dict(zip(decks, players, strict=False)))
    draft = change(host, draft, typed=piles(*range(10), 10, 10, players=players))
    counted = scores(host, add(host, draft))
    assert sum(score["center"] for score in counted) == 36
    assert all(score["center"] == 3 or not score["sure"] for score in counted)


def test_a_photo_settles_a_hand_that_the_camera_was_unsure_of(host, night):
    draft = begun(host)
    hand, sent = watched_in_doubt(night.store), {"draft": draft["id"], "edition": draft["edition"]}

    def figures():
        return [(s["center"], s["sure"]) for s in host.get(f"/hands/{hand}").json()["scores"]]

    assert figures() == [(9, False), (4, False), (2, True)]
    assert host.post(f"/hands/{hand}/checked", json=sent | {"edition": 0}).status_code == 409
    host.post(f"/hands/{hand}/checked", json=sent).raise_for_status()
    assert figures() == [(8, True), (5, True), (2, True)]
    assert (current(host)["played"], draft_of(host.get("/photos"))) == (1, None)
    night.store.hands.undo(hand, night.store.hands.get(hand).changes[-1].id)
    assert figures()[0] == (9, False)


def test_a_photos_counts_can_be_taken_as_they_are(host, night):
    draft = begun(host)
    hand, sent = watched_in_doubt(night.store), {"draft": draft["id"], "edition": draft["edition"]}
    host.post(f"/hands/{hand}/checked?as_counted=true", json=sent).raise_for_status()
    said = [(d.kind, d.center) for d in night.store.hands.get(hand).decisions]
    assert said == [("center", 8), ("center", 5), ("center", 2)]


@pytest.mark.browser
def test_on_a_phone_a_photo_checks_a_hand_and_settles_a_pending_win(open_page, tmp_path):
    (file := tmp_path / "rows.jpg").write_bytes(photo(*CENTER))
    with Store(tmp_path / "data") as store:
        roster = [Entrant(player=name) for name in PLAYERS]
        matches.begin(store, store.tables.filmed, roster, HouseRules(target=9))
        watched_in_doubt(store)
    with Server("serve", "--data", tmp_path / "data") as server:
        page = open_page(f"{server.url}/#/score", 390)
        shows(page, "Fox may have won")
        shows(page, "how many of your cards were in the center?")
        press(page, "Open hand 1")
        page.get_by_label("Count from a photo").set_input_files(file)
        for number, name in enumerate(PLAYERS, 1):
            page.get_by_label(f"Whose is back {number}").select_option(name)
            page.get_by_role("button", name=f": {name}").first.wait_for()
        shows(page, "In the photo: Fox 8, Owl 5, and Elk 2.")
        press(page, "Check the hand")
        shows(page, "8 backs were counted in the center")
        assert (current(server.client)["over"], current(server.client)["totals"]["Fox"]) == (
            False,
            8,
        )


@pytest.mark.browser
def test_on_a_phone_the_cards_are_mended_by_tapping_and_outlast_a_restart(open_page, tmp_path):
    (file := tmp_path / "rows.jpg").write_bytes(photo(*CENTER))
    with Server("serve", "--data", tmp_path / "data") as server:
        begin(server.client, *PLAYERS)
        page = open_page(server.url, 390)
        type_cards(page)
        page.get_by_label("Owl: Nertz cards left").fill("1")
        page.get_by_label("Count from a photo").set_input_files(file)
        for number, name in enumerate(PLAYERS, 1):
            page.get_by_label(f"Whose is back {number}").select_option(name)
            page.get_by_role("button", name=f": {name}").first.wait_for()
        for card, choice in (
            ("card 1: Fox", "No card"),
            ("card 1: Owl", "Elk"),
            ("card 2: Elk", "One more for Elk"),
        ):
            tile = page.get_by_label(f"row 1, {card}")
            assert min(tile.bounding_box()[side] for side in ("width", "height")) >= 44
            tile.click()
            press(page.get_by_role("dialog"), choice)
            look_first(page)
        page.close()
        server.stop()
        server.start()

        page = open_page(server.url, 390)
        for name, left in (("Fox", 0), ("Elk", 2)):
            page.get_by_role("button", name=": Elk").first.wait_for()
            page.get_by_label(f"{name}: Nertz cards left").fill(str(left))
        page.get_by_label("Fox: center cards").fill("9")
        shows(page, "The photos show 7")
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 390
        press(page, "Add the hand")
        shows(page, "after 1 hand")
        shows(page, "Count from a photo")
        type_cards(page)
        assert page.get_by_label("Owl: Nertz cards left").input_value() == ""
        match = current(server.client)
        assert match["totals"] == {"Fox": 9, "Owl": 2, "Elk": 0}
        assert all(entrant["deck"] for entrant in match["roster"])


@pytest.mark.browser
def test_a_hand_typed_just_after_this_pages_photo_is_not_taken_for_it(open_page, tmp_path):
    (file := tmp_path / "rows.jpg").write_bytes(photo(*CENTER))
    with Server("serve", "--data", tmp_path / "data") as server:
        begin(server.client, *PLAYERS)
        page = open_page(server.url)
        page.get_by_label("Count from a photo").set_input_files(file)
        for number, name in enumerate(PLAYERS, 1):
            page.get_by_label(f"Whose is back {number}").select_option(name)
            page.get_by_role("button", name=f": {name}").first.wait_for()
            page.get_by_label(f"{name}: Nertz cards left").fill(str(number - 1))
        press(page, "Add the hand")
        shows(page, "after 1 hand")
        for name in PLAYERS:
            page.get_by_label(f"{name}: points").fill("3")
        press(page, "Add the hand")
        shows(page, "after 2 hands")
        assert page.get_by_role("dialog").count() == 0
