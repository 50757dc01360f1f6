"""A club's night on the pages: dealing the tables, two scorekeepers, the ladder, and the voice."""

import pytest
from browsing import EARS, choose, expect, look_first, name_players, press, shows, type_cards
from serving import Server, begin, current, type_hand

pytestmark = pytest.mark.browser

MEMBERS = ["Fox", "Owl", "Hare", "Lynx", "Elk", "Wren", "Vole"]


@pytest.fixture
def server(tmp_path):
    with Server("serve", "--data", tmp_path / "data") as running:
        yield running


def type_in(page, centers):
    type_cards(page)
    for index, center in enumerate(centers):
        page.get_by_label("center cards").nth(index).fill(str(center))
        page.get_by_label("Nertz cards left").nth(index).fill(str(index))
    press(page, "Add the hand")
    shows(page, "The hand is added")


def test_a_night_of_two_tables(server, open_page):
    for name in MEMBERS:
        wren = server.client.post("/people", json={"name": name}).json()["id"]
    server.client.patch(f"/people/{wren}", json={"handicap": 7})
    host = open_page(server.url)
    choose(host, "Club night", "header")
    for name in MEMBERS:
        host.get_by_label(name, exact=True).check()
    press(host, "Deal them to tables")
    host.get_by_label("Rules").first.select_option("Bonus 10")
    press(host, "Start the tables")
    shows(host, "Vole deals 7.")
    keeper = open_page(f"{server.url}/#/tables", width=390)
    press(keeper, "Go to table 2")
    keeper.wait_for_url("**/?table=2#/score")
    keeper.reload()
    shows(keeper, "Table 2: Playing to 100")
    type_in(keeper, [20, 10, 5])
    choose(keeper, "Finish now")
    look_first(keeper)
    press(keeper, "Yes, finish now")
    shows(keeper, "wins!")
    press(host, "Go to table 1")
    type_in(host, [9, 8, 7, 6])
    press(host, "End the night")
    text = host.get_by_label("The standings as text").input_value()
    assert "Table 1: Standings" in text and ": 30\n" in text
    assert all(name in text for name in MEMBERS)
    press(keeper, "History")
    keeper.locator(".ladder a").first.click()
    shows(keeper, "1st of 3")


def test_last_nights_paper_reaches_the_ladder(server, open_page):
    page = open_page(f"{server.url}/#/history")
    choose(page, "Enter results from paper")
    for seat, (name, total) in enumerate([("Fox & Owl", -4), ("Elk", 101)], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
        page.get_by_label(f"Total of player {seat}").fill(str(total))
    press(page, "Enter the match")
    shows(page, "It is entered")
    assert [rung["name"] for rung in server.client.get("/ladder").json()] == ["Elk", "Fox", "Owl"]


def test_games_of_one_hand_roll_on(server, open_page):
    page = open_page(server.url)
    name_players(page, ["Fox", "Owl"])
    assert not page.get_by_label("A race too close to call").is_visible()
    page.get_by_text("Change the rules").click()
    page.get_by_label("A match ends").select_option("none")
    press(page, "Start the match")
    for game in (1, 2):
        type_in(page, [9, 4])
        shows(page, f"after {game} game")
    assert current(server.client)["tally"] == {"Fox": 2, "Owl": 0}


def test_each_game_of_one_hand_is_typed_from_the_first_player(server, open_page):
    begin(server.client, "Fox", "Owl", target="none")
    page = open_page(server.url)
    page.get_by_label("Fox: points").click()
    for game in (1, 2, 3):
        page.keyboard.type("9\n4\n")
        page.get_by_text("The hand is added").evaluate("(toast) => toast.remove()")
        shows(page, f"after {game} game")
        expect(page.get_by_label("Fox: points")).to_be_editable()
        expect(page.get_by_label("Fox: points")).to_be_focused()
    assert current(server.client)["tally"] == {"Fox": 3, "Owl": 0}


def test_a_half_typed_hand_is_not_lost_when_another_match_begins_at_home(server, open_page):
    begin(server.client, "Fox", "Owl")
    type_hand(server.client, {"Fox": (10, 0), "Owl": (1, 2)})
    page = open_page(server.url)
    page.get_by_label("Fox: points").fill("9")
    begin(server.client, "Hare", "Lynx")
    shows(page, "A hand was not added before its match left the table: Fox 9.")


def test_a_dialog_with_a_field_takes_typing_at_once(server, open_page):
    begin(server.client, "Fox", "Owl")
    type_hand(server.client, {"Fox": (10, 0), "Owl": (1, 2)})
    page = open_page(server.url)
    page.goto(f"{server.url}#/hand/1")
    press(page, "Type the counts")
    page.keyboard.type("20\n")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert current(server.client)["totals"]["Fox"] == 20


def test_the_voice_is_off_until_it_is_switched_on_and_then_gives_the_score(server, open_page):
    begin(server.client, "Fox", "Owl", target=20)
    page = open_page(server.url)
    page.evaluate(f"() => {{ {EARS} }}")
    type_hand(server.client, {"Fox": (10, 0), "Owl": (1, 2)})
    shows(page, "after 1 hand")
    page.wait_for_timeout(2000)
    assert page.evaluate("heard") == []
    choose(page, "Voice", "header")
    type_hand(server.client, {"Fox": (12, 0), "Owl": (5, 1)})
    shows(page, "Fox wins!")
    page.wait_for_timeout(2500)
    said = ["The voice is on.", "This hand: Fox 12, Owl 3. In all: Fox 22, Owl 0.", "Fox wins!"]
    assert page.evaluate("heard") == said


def test_the_tv_shows_the_standings_and_no_control(server, open_page):
    begin(server.client, "Fox", "Owl")
    page = open_page(f"{server.url}/#/tv", width=1920)
    type_hand(server.client, {"Fox": (10, 0), "Owl": (1, 2)})
    shows(page, "after 1 hand")
    assert page.locator(":is(a, button, input, select, summary):visible").count() == 0
