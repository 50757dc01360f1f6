"""The club form, the paper form, the rules' fields and the seats keep what was put into them."""

import datetime as dt

import pytest
from browsing import expect, look_first, name_players, press, shows
from serving import Server, begin, current

from referee.capture.photos import jpeg_of
from referee.capture.video import Video

pytestmark = pytest.mark.browser

TABLES = [["Fox", "Owl"], ["Elk", "Wren"]]


@pytest.fixture
def server(tmp_path):
    with Server("serve", "--data", tmp_path / "data") as running:
        yield running


@pytest.fixture
def api(server):
    return server.client


@pytest.fixture
def at(server, open_page):
    return lambda place, width=1280: open_page(f"{server.url}/#/{place}", width)


def labelled(page, label):
    return page.get_by_label(label, exact=True)


def deal(api, **more):
    rosters = [[{"player": name} for name in table] for table in TABLES]
    api.post("/tables", json={"tables": rosters} | more).raise_for_status()


def tables(api):
    return api.get("/board").json()["tables"]


def add_hand(api, table, points=5):
    match = tables(api)[str(table)]
    counts = [{"kind": "net", "player": e["player"], "points": 0} for e in match["roster"]]
    counts[0]["points"] = points
    api.post(f"/hands?match={match['id']}", json={"counts": counts}).raise_for_status()


def person(api, name):
    return next(one["id"] for one in api.get("/people").json() if one["name"] == name)


def sheet(**more):
    return {"date": str(dt.date.today()), "roster": [{"player": n} for n in TABLES[0]]} | more


def switch(page, kind):
    page.get_by_label("The sheet has").select_option(kind)


def typed_points(page):
    return [cell.input_value() for cell in page.locator(".paper td input").all()]


def test_switching_a_paper_match_keeps_its_totals_its_winner_and_its_hands(api, at):
    hands = [{"Fox": 10, "Owl": 2}, {"Fox": -3, "Owl": 20}, {"Owl": 1}]
    match = api.post("/matches/paper", json=sheet(hands=hands)).json()["id"]
    page = at(f"paper/{match}")
    switch(page, "totals")
    assert typed_points(page) == ["7", "23"]
    page.reload()
    switch(page, "hands")
    assert typed_points(page) == ["10", "-3", "", "2", "20", "1"]
    switch(page, "totals")
    labelled(page, "Total of player 1").fill("9")
    switch(page, "hands")
    assert typed_points(page) == ["10", "-3", "", "2", "2", "20", "1", "0"]
    switch(page, "totals")
    api.patch(f"/people/{person(api, 'Owl')}", json={"name": "Tawny"})
    expect(labelled(page, "Player 2")).to_have_value("Tawny")
    vixen = api.post("/people", json={"name": "Vixen"}).json()["id"]
    api.post(f"/people/{person(api, 'Fox')}/merge", json={"into": vixen}).raise_for_status()
    expect(labelled(page, "Player 1")).to_have_value("Vixen")
    press(page, "Save")
    shows(page, "Tawny wins")
    assert api.get(f"/matches/{match}").json()["totals"] == {"Vixen": 9, "Tawny": 23}


def test_a_paper_sheet_outlasts_a_reload_and_keeps_its_names_in_view(api, at):
    page = at("paper", 360)
    labelled(page, "Player 1").fill("Fox")
    labelled(page, "Total of player 1").fill("4")
    press(page, "Enter the match")
    shows(page, "A match needs at least two players")
    labelled(page, "Player 2").fill("Owl")
    page.get_by_label("Date").fill("2020-02-03")
    page.get_by_label("Group").fill("Pub")
    switch(page, "hands")
    for _ in range(7):
        press(page, "Add a hand")
        for points in ("1", "2"):
            page.keyboard.type(points)
            page.keyboard.press("Enter")
    for hand in (8, 1, 5):
        cell = labelled(page, f"Hand {hand} of player 2")
        cell.focus()
        name, box = labelled(page, "Player 2").bounding_box(), cell.bounding_box()
        assert 0 < name["x"] < name["x"] + name["width"] <= box["x"] <= 360 - box["width"]
    assert api.get("/matches").json()["matches"] == []
    page.reload()
    expect(labelled(page, "Hand 5 of player 2")).to_be_focused()
    press(page, "Enter the match")
    shows(page, "It is entered")
    [match] = api.get("/matches").json()["matches"]
    assert (match["totals"], match["group"], match["played"]) == ({"Fox": 11, "Owl": 14}, "Pub", 8)
    assert dt.date.fromtimestamp(match["started"]) == dt.date(2020, 2, 3)
    page.reload()
    expect(labelled(page, "Player 1")).to_have_value("")


def test_the_club_form_outlasts_other_tables_hands_and_a_reload(api, at):
    deal(api, group="Pub", rules={"target": 40})
    page = at("club")
    page.get_by_label("Seats at a table").select_option("2")
    press(page, "Deal them to tables")
    shows(page, "Tables 1 and 2 are still playing")
    expect(page.get_by_label("Group")).to_have_value("Pub")
    page.get_by_label("A new member").fill("Ly")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Bonus for the caller").fill("7")
    page.get_by_label("Group").fill("Cl")
    dealt = page.locator(".tiles").inner_text()
    add_hand(api, 1, 40)
    shows(page, "Table 2 is still playing")
    page.keyboard.type("ub")
    page.reload()
    expect(page.get_by_label("Group")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_label("A new member")).to_have_value("Ly")
    assert page.locator(".tiles").inner_text() == dealt
    press(page, "Start the tables")
    page.wait_for_url("**/#/tables")
    now = [(m["group"], m["rules"]["bonus"], m["target"]) for m in tables(api).values()]
    assert now == [("Club", 7, 40)] * 2


def test_the_club_form_follows_names_and_starts_no_table_of_one_or_over_another_round(api, at):
    for name in ("Fox", "Owl", "Elk", "Wren", "Wrenn"):
        api.post("/people", json={"name": name})
    page = at("club")
    for name in ("Fox", "Owl"):
        labelled(page, name).check()
    page.get_by_label("Teams of two").check()
    press(page, "Deal them to tables")
    shows(page, "One team has nobody to play")
    page.get_by_label("Teams of two").uncheck()
    labelled(page, "Wrenn").check()
    page.get_by_label("A new member").fill("Lynx")
    page.keyboard.press("Enter")
    shows(page, "4 players here")
    page.get_by_label("Seats at a table").select_option("12")
    press(page, "Deal them to tables")
    page.get_by_label("The table of Fox").select_option("1")
    shows(page, "Table 2 needs at least two")
    expect(page.get_by_role("button", name="Start the tables")).to_be_disabled()
    page.get_by_label("The table of Fox").select_option("0")
    api.patch(f"/people/{person(api, 'Lynx')}", json={"name": "Bobcat"})
    api.post(f"/people/{person(api, 'Wrenn')}/merge", json={"into": person(api, "Wren")})
    shows(page, "left out: Wrenn")
    deal(api)
    shows(page, "Another round has been dealt")
    page.reload()
    press(page, "Keep my deal all the same")
    look_first(page)
    press(page, "Start the tables")
    page.wait_for_url("**/#/tables")
    [match] = tables(api).values()
    assert (sorted(match["totals"]), match["group"]) == (["Bobcat", "Fox", "Owl"], "Club")


def test_enter_among_the_rules_starts_no_match(api, at):
    page = at("")
    name_players(page, ["Fox", "Owl"])
    page.get_by_text("Change the rules").click()
    page.get_by_label("Play to").fill("60")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Bonus for the caller")).to_be_focused()
    page.get_by_label("A name for these rules").fill("Short")
    page.keyboard.press("Enter")
    shows(page, "They are kept")
    board = api.get("/board").json()
    assert (board["match"], board["own_presets"]["Short"]["target"]) == (None, 60)


def test_the_night_ends_with_a_text_for_each_group_on_a_page_that_has_no_table(api, at):
    api.post("/matches/paper", json=sheet(totals={"Fox": 1, "Owl": 77}, group="Home"))
    deal(api, group="Club")
    add_hand(api, 2)
    api.post("/matches/paper", json=sheet(totals={"Fox": 88, "Owl": 1}, group="club"))
    page = at("tables", 360)
    press(page, "End the night")
    texts = page.get_by_label("The standings as text")
    expect(texts).to_have_count(2)
    club, home = (text.input_value().split("\n\n") for text in texts.all())
    assert club[0].startswith("Nertz, Club, ") and home[0].startswith("Nertz, Home, ")
    assert club[1:] == [
        "Table 2: Standings\n1. Elk: 5\n2. Wren: 0",
        "From paper: Fox wins!\n1. Fox: 88\n2. Owl: 1",
    ]
    assert home[1:] == ["From paper: Owl wins!\n1. Owl: 77\n2. Fox: 1"]
    press(page.get_by_role("dialog"), "Close the tables")
    shows(page, "Keep score")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert tables(api) == {}


def test_finding_the_layouts_again_leaves_each_name_in_its_place(api, at, sample_video):
    begin(api, "Fox", "Owl", "Hare", "Lynx")
    api.put("/camera/file", content=jpeg_of(next(Video(sample_video).frames()).picture, 95))
    proposal = api.post("/table/proposal").json()
    page = at("setup/table")
    shows(page, "The picture is good")
    labelled(page, "Seat 1").select_option("Hare")

    def found(*order):
        table = proposal["table"] | {"seats": [proposal["table"]["seats"][n] for n in order]}
        page.route("**/table/proposal", lambda r: r.fulfill(json=proposal | {"table": table}))
        with page.expect_response("**/table/check"):
            press(page, "Find the layouts")
        page.locator("[aria-busy]").wait_for(state="detached")
        return [labelled(page, f"Seat {n + 1}").input_value() for n in range(len(order))]

    assert found(3, 2, 1, 0) == ["Lynx", "Fox", "Owl", "Hare"]
    assert found(2, 0, 3) == ["Fox", "Hare", "Lynx"]
    shows(page, "Say where Owl sits.")
    assert found(0, 1, 2, 3) == ["Hare", "Owl", "Fox", "Lynx"]
    press(page, "Save, and play")
    page.wait_for_url("**/#/table")
    assert [s["name"] for s in current(api)["table"]["seats"]] == ["Hare", "Owl", "Fox", "Lynx"]


def test_with_no_match_open_the_paper_form_offers_the_group_of_the_last_at_home(api, at):
    lineup = {"roster": [{"player": "Fox"}, {"player": "Owl"}], "group": "Home"}
    api.post("/matches", json=lineup).raise_for_status()
    counts = [{"player": "Fox", "points": 5}, {"player": "Owl", "points": 2}]
    api.post("/hands", json={"counts": counts}).raise_for_status()
    deal(api, group="Club")
    api.delete("/tables").raise_for_status()
    assert at("paper").get_by_label("Group").input_value() == "Home"
