"""Counting a hand from a phone's photo on the dashboard."""

import errno
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import pytest
from browsing import look_first, press, shows
from pictures import BLUE, GREEN, RED, back, from_a_phone
from serving import Server, begin, current

from referee.capture.photos import jpeg_of, picture_of
from referee.night.photo_drafts import PhotoDraft

A, B, C = back(14, RED), back(14, BLUE), back(4, GREEN)
CENTER = [[A, B, C, A, A, A, B, A, B], [B, C, A, A, B, A]]  # 8, 5 and 2 cards


def photo(rows, **how):
    return jpeg_of(from_a_phone(rows, **how), 90)


def marked(host, content, *after):
    return host.post("/photos", content=content, params={"after": after})


def checked(draft, owners, nertz=False):
    marks = [
        {key: mark[key] for key in ("x", "y", "row", "doubtful", "counted")}
        | {"player": owners[mark["deck"]]}
        for mark in draft["marks"]
    ]
    return {"id": draft["id"], "nertz": nertz, "marks": marks}


def by_size(draft):
    return [deck for deck, _ in Counter(mark["deck"] for mark in draft["marks"]).most_common()]


def test_backs_are_grouped_the_first_time_and_then_remembered(host):
    begin(host, "Fox", "Owl", "Elk", bonus=10)
    center = marked(host, photo(CENTER)).raise_for_status().json()
    owners = dict(zip(by_size(center), ("Fox", "Owl", "Elk"), strict=True))
    again = marked(host, photo(CENTER, tilt=0.2), center["id"])
    assert "counted already" in again.json()["detail"]
    piles = marked(host, photo([[B, B, C, B]]), center["id"]).json()
    hand = {
        "photos": [checked(center, owners), checked(piles, owners, nertz=True)],
        "decks": {name: deck for deck, name in owners.items()},
        "caller": "Fox",
    }
    for _ in range(2):
        added = host.post("/hands/counted", json=hand, headers={"Idempotency-Key": "once"})
    assert current(host)["totals"] == {"Fox": 18, "Owl": -1, "Elk": 0}
    shown = host.get(f"/hands/{added.json()['id']}").json()
    assert all(score["sure"] for score in shown["scores"])
    assert Counter(mark["player"] for mark in shown["marks"] if mark["nertz"]) == {
        "Owl": 3,
        "Elk": 1,
    }
    assert picture_of(host.get(f"/hands/{shown['id']}/photo").content).shape[:2] == (1600, 1280)

    later = marked(host, photo([[C, A, C, B, B, B]], bearing=1)).json()
    held = {entrant["deck"]: entrant["player"] for entrant in current(host)["roster"]}
    counts = Counter(held[mark["deck"]] for mark in later["marks"] if mark["counted"])
    assert counts == {"Fox": 1, "Owl": 3, "Elk": 2}


@pytest.mark.parametrize("rows", [CENTER, CENTER[::-1]])
def test_rows_are_numbered_from_the_top_of_the_photo_down(host, rows):
    begin(host, "Fox", "Owl", "Elk")
    marks = marked(host, photo(rows)).json()["marks"]
    assert [mark["row"] for mark in marks] == [at for at, row in enumerate(rows) for _ in row]


def test_a_photo_with_faces_in_a_row_is_marked(host):
    begin(host, "Fox", "Owl")
    draft = marked(host, photo([[A, B, A, B, "KS", "7H"], [B, A, A]])).raise_for_status().json()
    cards = Counter(mark["deck"] for mark in draft["marks"] if mark["counted"])
    assert cards.pop(None) == 2
    assert sorted(cards.values()) == [3, 4]


def by_hand(*marks, **more):
    marks = [{"x": 0.5, "y": 0.5, **mark} for mark in marks]
    return {"photos": [{"id": "0" * 16, "marks": marks}], "nertz_left": {"Fox": 0, "Owl": 0}} | more


def test_a_doubt_is_of_one_deck_alone_and_a_lost_photo_loses_no_hand(host):
    begin(host, "Fox", "Owl")
    marks = {"player": "Fox"}, {"player": "Owl"}, {"player": "Owl", "counted": False}
    hand = host.post("/hands/counted", json=by_hand(*marks)).json()["id"]
    fox, owl = host.get(f"/hands/{hand}").json()["scores"]
    assert (fox["center"], fox["sure"], owl["center"], owl["sure"]) == (1, True, 1, False)
    assert "spread that row wider" in owl["remarks"][0]


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (by_hand({"player": "Elk"}), "Elk is not one of the players"),
        (by_hand(nertz_left={"Fox": 0}), "are left for Owl"),
        (by_hand(nertz_left={"Fox": 0, "Owl": 20}), "can't have 20 left"),
        (by_hand(decks={"Fox": 9}), "no deck 9"),
    ],
)
def test_a_hand_that_makes_no_sense_is_not_added(host, hand, cause):
    begin(host, "Fox", "Owl")
    assert cause in host.post("/hands/counted", json=hand).json()["detail"]
    assert current(host)["hands"] == []


def test_a_full_disk_keeps_the_hand_and_leaves_no_half_of_its_photo(host, night, monkeypatch):
    def half_written(path, content, write=Path.write_bytes):
        write(path, content[:999])
        raise OSError(errno.ENOSPC, "No space left on device")

    begin(host, "Fox", "Owl")
    night.store.recordings.draft("0" * 16, "jpg").write_bytes(photo(CENTER))
    monkeypatch.setattr(Path, "write_bytes", half_written)
    added = host.post("/hands/counted", json=by_hand({"player": "Fox"}))
    assert not list(night.store.folder.glob("hands/*"))
    assert not host.get(f"/hands/{added.json()['id']}").json()["has_photo"]
    assert current(host)["totals"] == {"Fox": 1, "Owl": 0}


def test_large_photos_are_opened_smaller_and_one_at_a_time(host, monkeypatch):
    alone, sizes = threading.Lock(), []

    def counting(_store, _match, picture, _earlier):
        assert alone.acquire(blocking=False)
        sizes.append(picture.shape[:2])
        time.sleep(0.1)
        alone.release()
        return PhotoDraft(id="0" * 16, marks=[])

    monkeypatch.setattr("referee.web.routes.photos.draft_photo", counting)
    large = jpeg_of(cv2.resize(picture_of(photo(CENTER)), (6400, 4000)))
    with ThreadPoolExecutor(3) as phones:
        assert all(answer.is_success for answer in phones.map(marked, [host] * 3, [large] * 3))
    assert sizes == [(2000, 3200)] * 3


@pytest.mark.browser
def test_on_a_phone_the_marks_are_checked_and_mended_by_tapping(open_page, tmp_path):
    (file := tmp_path / "rows.jpg").write_bytes(photo(CENTER))
    with Server("serve", "--data", tmp_path / "data") as server:
        begin(server.client, "Fox", "Owl", "Elk")
        page = open_page(server.url, 390)
        page.get_by_label("Count from a photo").set_input_files(file)
        for number, name in enumerate(("Fox", "Owl", "Elk"), 1):
            page.get_by_label(f"Whose is back {number}").select_option(name)
        page.reload()
        for tap, choice in (
            (page.get_by_label("Card 1: Fox"), "No card"),
            (page.get_by_role("button", name=": Owl").first, "Elk"),
        ):
            tap.click()
            press(page.get_by_role("dialog"), choice)
            look_first(page)
        page.get_by_alt_text("The center cards").click(position={"x": 9, "y": 9})
        press(page.get_by_role("dialog"), "Elk")
        for name, left in (("Fox", 0), ("Owl", 1), ("Elk", 2)):
            page.get_by_label(f"{name}: Nertz cards left").fill(str(left))
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 390
        look_first(page)
        press(page, "Add the hand")
        shows(page, "after 1 hand")
        match = current(server.client)
        assert match["totals"] == {"Fox": 7, "Owl": 2, "Elk": 0}
        assert all(entrant["deck"] for entrant in match["roster"])
