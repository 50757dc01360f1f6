"""Each page keeps to the table in its address, whatever happens at the others."""

import pytest
from browsing import choose, look_first, on_loopback, press, shows
from serving import Server

pytestmark = pytest.mark.browser

ROUND = ["Fox", "Owl"], ["Elk", "Wren"], ["Hare", "Lynx"], ["Vole", "Mole"]
DEAF = """
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => window.deaf && event.stopImmediatePropagation());
  }
};
"""


@pytest.fixture
def server(tmp_path):
    with Server("serve", "--data", tmp_path / "data") as running:
        deal(running, *ROUND)
        yield running


def deal(server, *tables):
    rosters = [[{"player": name} for name in names] for names in tables]
    dealt = {"tables": rosters, "rules": {"target": 20}, "group": "Club"}
    server.client.post("/tables", json=dealt).raise_for_status()


def tables(server):
    return {int(n): match for n, match in server.client.get("/board").json()["tables"].items()}


def ids(server):
    return {number: match["id"] for number, match in tables(server).items()}


def add_hand(page, **points):
    for name, n in points.items():
        page.get_by_label(f"{name}: points").fill(str(n))
    press(page, "Add the hand")
    shows(page, "The hand is added")


def test_four_tabs_each_keep_their_table(server, open_page):
    first = open_page(server.url)
    tabs = [first, *(first.context.new_page() for _ in range(3))]
    for number, tab in enumerate(tabs, 1):
        tab.goto(server.url)
        press(tab, f"Go to table {number}")
    for number, (tab, (one, other)) in enumerate(zip(tabs, ROUND, strict=True), 1):
        tab.bring_to_front()
        add_hand(tab, **{one: number, other: 0})
    tabs[1].reload()
    for number, tab in enumerate(tabs, 1):
        shows(tab, f"Table {number}: Playing to 20, after 1 hand")
        assert tab.title().startswith(f"Table {number}")
    assert [max(match["totals"].values()) for match in tables(server).values()] == [1, 2, 3, 4]
    tabs[3].go_back()
    shows(tabs[3], "Deal the next round")


def test_the_buttons_of_table_three_change_table_three(server, open_page):
    page, before = open_page(f"{server.url}/?table=3", 390), ids(server)
    add_hand(page, Hare=5, Lynx=2)
    press(page, "New match")
    press(page, "Same as last time")
    shows(page, "None has been played yet")
    after = ids(server)
    assert after == before | {3: after[3]} != before
    press(page, "History")
    press(page, "Resume")
    shows(page, "Hare and Lynx are playing at table 3")
    look_first(page)
    press(page, "Yes, resume")
    shows(page, "Table 3: Playing to 20, after 1 hand")
    assert ids(server) == before


def test_play_again_from_two_phones_begins_one_match(server, open_page):
    one, other = (open_page(f"{server.url}/?table=3", 390) for _ in range(2))
    add_hand(one, Hare=25, Lynx=2)
    before, held = ids(server), []
    other.route("**/api/matches/again*", lambda route: held.append(route))
    press(other, "Play again")
    press(one, "Play again")
    shows(other, "None has been played yet")
    after = ids(server)
    held[0].continue_()
    shows(other, "Another page has begun the next match already")
    assert ids(server) == after == before | {3: after[3]} != before


def test_a_form_left_open_does_not_replace_the_next_round(server, open_page):
    page = open_page(f"{server.url}/?table=3#/setup/new", 390)
    page.get_by_label("Group").wait_for()
    page.get_by_label("Player 2", exact=True).fill("Crow")
    deal(server, *ROUND[::-1])
    dealt = ids(server)
    shows(page, "A match of Elk and Wren has begun here")
    page.get_by_label("Player 2", exact=True).evaluate("input => input.form.requestSubmit()")
    shows(page, "That match has left its table meanwhile")
    assert ids(server) == dealt
    assert page.get_by_label("Player 2", exact=True).input_value() == "Crow"


def test_a_page_is_told_when_its_table_goes_and_is_moved_to_no_other(server, open_page):
    pages = {n: open_page(f"{server.url}/?table={n}", 390) for n in (1, 3, 4)}
    shows(pages[3], "Add a hand")
    choose(pages[3], "Delete")
    look_first(pages[3])
    press(pages[3], "Yes, delete")
    pages[3].wait_for_url("**/?table=3#/history")
    press(pages[3], "Score")
    shows(pages[3], "Table 3 has no match")
    deal(server, *ROUND[1:])
    shows(pages[4], "Table 4 is closed")
    shows(pages[1], "Table 1 now has a match of Elk and Wren")
    server.client.delete("/tables").raise_for_status()
    for number, page in pages.items():
        shows(page, "The club night is over")
        shows(page, f"Table {number} is closed")
        assert page.locator("main input").count() == 0
    press(pages[1], "Go to the first page")
    shows(pages[1], "Let's play Nertz")


def test_a_players_phone_opens_at_their_table_and_is_told_of_the_next(server, open_page):
    server.client.put("/phones").raise_for_status()
    phone = open_page(on_loopback(server.client.get("/guests").json()["players"][0]), 390)
    press(phone, "Lynx")
    shows(phone, "Table 3: Playing to 20")
    deal(server, *ROUND[::-1])
    shows(phone, "You play at table 2")
    press(phone, "Go to table 2")
    shows(phone, "Table 2: Playing to 20")
    assert "?table=2" in phone.url
    host = open_page(server.url)
    press(host, "End the night")
    press(host, "Send the players' phones away")
    shows(phone, "This phone is not at the table")


def test_a_hand_that_was_half_typed_when_the_round_was_dealt_goes_to_its_own_match(
    server, open_page
):
    page, old = open_page(f"{server.url}/?table=3", 390), ids(server)[3]
    add_hand(page, Hare=5, Lynx=2)
    page.get_by_label("Hare: points").fill("7")
    deal(server, *ROUND[::-1])
    shows(page, "A hand was not added before its match left the table: Hare 7.")
    press(page, "Open that match")
    page.get_by_label("Lynx: points").fill("1")
    press(page, "Add the hand")
    shows(page, "after 2 hands")
    assert server.client.get(f"/matches/{old}").json()["totals"] == {"Hare": 12, "Lynx": 3}
    assert not any(match["played"] for match in tables(server).values())


def test_forms_and_phones_follow_a_new_name(server, open_page):
    server.client.put("/phones").raise_for_status()
    phone = open_page(on_loopback(server.client.get("/guests").json()["players"][0]), 390)
    press(phone, "Lynx")
    typing, form = (open_page(f"{server.url}/?table=3#/{page}") for page in ("score", "setup/new"))
    typing.get_by_label("Lynx: points").fill("7")
    form.locator("#people option").first.wait_for(state="attached")
    shows(phone, "Table 3")
    server.client.patch(f"/people/{tables(server)[3]['people']['Lynx']}", json={"name": "Puma"})
    assert typing.get_by_label("Puma: points").input_value() == "7"
    form.locator("#people option[value=Puma]").wait_for(state="attached")
    assert form.get_by_label("Player 2", exact=True).input_value() == "Puma"
    deal(server, ["Hare", "Puma"], *ROUND[:2])
    shows(phone, "You play at table 1")


def test_a_hand_that_is_typed_before_the_last_one_shows_is_no_twin_of_it(server, open_page):
    page = open_page(f"{server.url}/?table=3", 390)
    page.context.add_init_script(DEAF)
    page.reload()
    shows(page, "Add a hand")
    page.evaluate("window.deaf = true")
    add_hand(page, Hare=5, Lynx=2)
    page.get_by_label("Hare: points").fill("7")
    page.get_by_label("Lynx: points").fill("1")
    with page.expect_response("**/api/hands?*") as sent:
        press(page, "Add the hand")
    assert (sent.value.status, tables(server)[3]["totals"]) == (200, {"Hare": 12, "Lynx": 3})
