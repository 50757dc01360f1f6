"""Slips on the pages, in Chromium: double taps, lost replies, stale tabs and small screens."""

import itertools
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from browsing import look_first, on_loopback, press, shows, type_cards
from serving import Server, begin, board_when, current, decide, recount, type_hand

from referee.capture.photos import jpeg_of
from referee.capture.video import Video
from referee.storage.store import DATABASE

pytestmark = pytest.mark.browser
HAND_FILE = Path(__file__).parent / "formats" / "1" / "hand.zip"


@pytest.fixture
def server(tmp_path):
    with Server("serve", "--data", tmp_path / "data", "--lan", "--lan-port", 0) as server:
        yield server
        assert server.errors == ""


@pytest.fixture
def api(server, tmp_path):
    """Fox has 20 and Owl 5, toward 30. That was five minutes ago."""
    begin(server.client, "Fox", "Owl", target=30, handicaps={"Fox": 7})
    type_hand(server.client, {"Fox": (20, 0), "Owl": (7, 1)}, "Fox")
    with closing(sqlite3.connect(tmp_path / "data" / DATABASE)) as database, database:
        database.execute("UPDATE hands SET started = started - 300")
    return server.client


@pytest.fixture
def at(server, open_page):
    return lambda place, width=1280: open_page(f"{server.url}/#/{place}", width)


def name(page, number, text):
    page.get_by_label(f"Player {number}", exact=True).fill(text)


def save(page):
    press(page, "Save")
    page.get_by_role("button", name="Save", exact=True).wait_for(state="detached")


def type_counts(page, **counts):
    type_cards(page)
    for player, (center, left) in counts.items():
        page.get_by_label(f"{player}: center cards").fill(str(center))
        page.get_by_label(f"{player}: Nertz cards left").fill(str(left))


def lose_the_reply(page, pattern):
    page.route(pattern, lambda route: (route.fetch(), route.abort()), times=1)


def test_a_slow_reply_does_not_wipe_the_next_hands_counts(api, at):
    page, held = at("score"), []
    page.route("**/api/hands?*", lambda route: held.append((route, route.fetch())), times=1)
    type_counts(page, Fox=(1, 0), Owl=(2, 1))
    page.keyboard.press("Enter")
    shows(page, "after 2 hands")
    assert not page.get_by_label("Fox: center cards").is_editable()
    route, reply = held[0]
    route.fulfill(response=reply)
    type_counts(page, Fox=(3, 0), Owl=(4, 1))
    page.keyboard.press("Enter")
    shows(page, "after 3 hands")
    assert current(api)["totals"] == {"Fox": 24, "Owl": 7}


def test_points_and_handicaps_go_with_names_and_not_with_lines(api, at):
    page = at("setup/players")
    name(page, 1, "Owl")
    name(page, 2, "fox")
    save(page)
    match = current(api)
    assert list(match["totals"].items()) == [("Owl", 5), ("Fox", 20)]
    assert match["rules"]["handicaps"] == {"fox": 7}

    press(page, "Set up")
    name(page, 2, "Elk")
    shows(page, "Elk is another player")
    save(page)
    match = current(api)
    assert (match["totals"], match["rules"]["handicaps"]) == ({"Owl": 5, "Elk": 0, "Fox": 20}, {})

    press(page, "Set up")
    page.wait_for_selector("datalist option", state="attached")
    name(page, 2, "Fox")
    save(page)
    press(page, "Set up")
    name(page, 2, "Vixen")
    page.get_by_label("Fox is now called Vixen").check()
    save(page)
    match = current(api)
    assert (match["totals"], match["rules"]["handicaps"]) == ({"Owl": 5, "Vixen": 20}, {"Vixen": 7})


def test_a_form_from_before_another_match_is_not_saved(api, at):
    page = at("setup/players")
    name(page, 1, "Hare")
    begin(api, "Elk", "Wren")
    shows(page, "Another match has begun")
    page.keyboard.press("Enter")
    assert page.get_by_role("button", name="Save", exact=True).count() == 0
    assert list(current(api)["totals"]) == ["Elk", "Wren"]


def test_a_half_typed_hand_is_kept_and_a_lost_reply_adds_it_once(api, at):
    page = at("score")
    type_counts(page, Fox=(3, 0))
    press(page, "Hand 1")
    shows(page, "Who called")
    page.go_back()
    type_counts(page, Owl=(4, 1))
    lose_the_reply(page, re.compile(r"/api/hands\?"))
    press(page, "Add the hand")
    shows(page, "doesn't answer")
    press(page, "Add the hand")
    shows(page, "The hand is added")
    assert current(api)["totals"] == {"Fox": 23, "Owl": 7}


def test_a_double_tap_acts_on_one_thing(api, at):
    for center in (21, 22):
        decide(api, 1, recount("Fox", center, 0))
    page = at("hand/1")
    page.get_by_role("button", name="Undo").dblclick(delay=150)
    shows(page, "Took back Fox's count of 22")
    look_first(page)
    assert current(api)["totals"]["Fox"] == 21
    press(page, "Redo")
    board_when(api, lambda board: board["match"]["totals"]["Fox"] == 22)

    press(page, "Set up")
    page.get_by_label("Remove player 1").dblclick(delay=150)
    assert page.get_by_label("Player 1", exact=True).input_value() == "Owl"


def test_a_failed_request_is_tried_again_and_a_failed_save_shows_what_is_saved(api, at):
    page = at("score")
    for pattern, link, text in (
        ("matches?newest=21", "History", "Fox 20"),
        ("hands/1", "Hand 1", "Center"),
    ):
        page.route(re.compile(re.escape(pattern) + "$"), lambda route: route.abort(), times=1)
        press(page, "Score")
        press(page, link)
        shows(page, "Trying again")
        shows(page, text)
    page.route("**/decisions", lambda route: route.abort())
    page.get_by_label("Who called").select_option("")
    shows(page, "doesn't answer")
    assert page.get_by_label("Who called").input_value() == "Fox"


def test_a_correction_that_ends_the_match_leads_on_to_the_next(api, at):
    type_hand(api, {"Fox": (1, 0), "Owl": (1, 0)})
    page = at("hand/1")
    page.get_by_label("Who called").select_option("Owl")
    shows(page, "A caller has no Nertz cards left")
    press(page, "Close")
    press(page, "Correct Fox's center cards")
    page.get_by_label("In the center", exact=True).fill("31")
    press(page, "Save")
    press(page, "The match")
    shows(page, "after the end")
    press(page, "Play again")
    shows(page, "after 0 hands")


def test_seats_are_mended_and_the_list_of_plays_and_a_clip_stay_usable(server, at):
    server.client.post("/hands/import", content=HAND_FILE.read_bytes()).raise_for_status()
    page = at("hand/1")
    page.set_viewport_size({"width": 1280, "height": 400})
    press(page, "Who sat where")
    page.get_by_label("Seat 1", exact=True).select_option("Owl & Zoë")
    page.locator(".feed").evaluate("(list) => (list.scrollTop = 40)")
    press(page, "Save")
    shows(page, "The last change was who sat where")
    assert page.locator(".feed").evaluate("(list) => list.scrollTop") == 40
    assert server.client.get("/hands/1").json()["seats"] == ["Owl & Zoë", "Fox"]

    look_first(page)
    press(page, re.compile("Race: "))
    page.get_by_role("button", name="Save clip").wait_for()
    for _ in range(14):
        server.client.post("/hands/1/clips", json={"start": 1, "stop": 2}).raise_for_status()
    with page.expect_download() as saved:
        press(page, "Save clip")
    assert saved.value.path().read_bytes()[4:8] == b"ftyp"


def test_a_clip_whose_request_is_cut_off_is_fetched_again(server, at):
    server.client.post("/hands/import", content=HAND_FILE.read_bytes()).raise_for_status()
    page = at("hand/1")
    page.route("**/clips", lambda route: route.abort())
    press(page, re.compile("Race: "))
    shows(page, "doesn't answer")
    page.unroute("**/clips")
    page.get_by_role("dialog").get_by_role("button", name="Play again").wait_for(timeout=20_000)
    assert page.get_by_text("doesn't answer").count() == 0


def test_footage_is_deleted_only_after_asking(server, at):
    server.client.post("/hands/import", content=HAND_FILE.read_bytes()).raise_for_status()
    page = at("settings")
    page.get_by_label("Budget in GB").fill("0")
    press(page, "Save")
    shows(page, "All footage is deleted for good")
    press(page, "Close")
    assert server.client.get("/hands/1").json()["has_video"]
    press(page, "Delete all footage")
    press(page, "Yes, delete all footage")
    shows(page, re.compile(r"^All footage is deleted\."))


def test_a_code_survives_a_reload_and_a_new_one_is_taken_up_in_an_open_tab(api, open_page):
    page = open_page(on_loopback(api.get("/guests").json()["players"][0]), 390)
    page.reload()
    page.get_by_label("Your name").wait_for()
    api.delete("/guests")
    with page.expect_event("load"):
        page.goto(on_loopback(api.get("/guests").json()["players"][0]))
    page.get_by_label("Your name").fill("Owl")
    press(page, "Join")
    press(page, "Hand 1")
    shows(page, "Nertz left")
    assert page.locator("main button, main select").count() == 0


def test_the_camera_phone_stops_with_the_night(server, open_page, film, sample_video):
    film.write_bytes(jpeg_of(next(Video(sample_video).frames()).shrunk((320, 300))) * 30)
    server.client.put("/camera", json={"kind": "phone"}).raise_for_status()
    page = open_page(on_loopback(server.client.get("/guests").json()["camera"][0]), 390)
    board_when(server.client, lambda board: board["camera"]["state"] == "on")
    page.route("**/api/me", lambda route: route.abort())
    press(page, "Silence")
    page.unroute("**/api/me")
    server.client.delete("/camera")
    shows(page, "The camera is off")
    assert page.evaluate("() => document.querySelector('video').srcObject") is None
    server.stop()
    shows(page, "doesn't answer")
    assert page.get_by_role("button", name="Silence").count() == 0


def test_corners_that_lie_on_one_another_can_be_dragged_apart(server, at, sample_video):
    begin(server.client, "Fox", "Owl", "Hare", "Lynx")
    server.client.put("/camera/file", content=jpeg_of(next(Video(sample_video).frames()).picture))
    page = at("setup/table")
    shows(page, "The picture is good")
    center, seat = (
        page.get_by_label(f"{zone}, corner 1") for zone in ("The center", "Seat 4's layout")
    )

    def middle(handle):
        box = handle.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(handle, to):
        page.mouse.move(*middle(handle))
        page.mouse.down()
        page.mouse.move(*to)
        page.mouse.up()

    start, shared = middle(center), middle(seat)
    drag(center, shared)
    assert middle(center) == pytest.approx(shared, abs=1)
    drag(center, start)
    assert (*middle(center), *middle(seat)) == pytest.approx((*start, *shared), abs=1)


@pytest.mark.parametrize("names", [("Fox", "Owl"), ("Hedgehoggerel", "Great Grey Owl")])
def test_scores_fit_a_small_phone_and_a_long_match(server, at, names):
    begin(server.client, *names)
    for _ in range(110):
        type_hand(server.client, dict(zip(names, ((2, 13), (1, 13)), strict=True)))
    for place in ("table", "hand/1", "score"):
        page = at(place, 320)
        page.locator(".scores").wait_for()
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 320
        for cell in page.locator(".scores tbody :is(th, td)").all():
            box = cell.bounding_box()
            assert box["x"] + box["width"] <= 320
            assert cell.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")
    labels = [label.bounding_box() for label in page.locator(".chart text").all()]
    for a, b in itertools.combinations(labels, 2):
        assert any(
            a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at]
            for at, size in (("x", "width"), ("y", "height"))
        )


def test_seats_that_are_saved_on_one_page_show_on_another(server, at, sample_video):
    begin(server.client, "Fox", "Owl", "Hare", "Lynx")
    deal = jpeg_of(next(Video(sample_video).frames()).picture, 95)
    server.client.put("/camera/file", content=deal).raise_for_status()
    laptop, phone = at("setup/table"), at("setup/table", 390)
    shows(phone, "The picture is good")
    laptop.get_by_label("Seat 1", exact=True).select_option("Hare")
    press(laptop, "Save, and play")
    phone.wait_for_function(
        "() => document.querySelector('[aria-label=\"Seat 1\"]').value == 'Hare'"
    )
    assert phone.get_by_label("Seat 3", exact=True).input_value() == "Fox"
