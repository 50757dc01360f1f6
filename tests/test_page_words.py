"""How the pages word what the referee tells them, and where the buttons of play lie."""

import pytest
from browsing import press, shows
from serving import Server, board_when, plays

pytestmark = pytest.mark.browser

SENTENCES = {
    "that code is not valid any more": "That code is not valid any more.",
    "port 80 can't be used: refused": "Port 80 can't be used: refused.",
    "is the camera on?": "Is the camera on?",
    "http://127.0.0.1:8742: its password is wrong": "http://127.0.0.1:8742: its password is wrong.",
    "drv.py: not a photo": "drv.py: not a photo.",
    "our game.mp4: the file is empty": "our game.mp4: the file is empty.",
}


def test_a_sentence_begins_with_a_capital_unless_with_a_file_or_an_address(open_page, tmp_path):
    with Server("serve", "--data", tmp_path / "data") as server:
        worded = "async (texts) => texts.map((await import('/lib/words.js')).sentence)"
        assert open_page(server.url).evaluate(worded, [*SENTENCES]) == [*SENTENCES.values()]


def test_the_buttons_of_play_keep_to_their_places_and_a_false_call_blames_nobody(open_page):
    with Server("demo") as server:
        laptop, phone = open_page(server.url), open_page(server.url, 390)
        board_when(server.client, plays)
        ask, redeal = (laptop.get_by_role("button", name=n) for n in ("Who was first?", "Redeal"))
        large, small = ask.bounding_box(), redeal.bounding_box()
        assert large["y"] <= small["y"] < large["y"] + large["height"]

        press(phone, "Nertz!")
        shows(laptop, "Foul: a call with Nertz cards left.")
        shows(phone, "Withdraw the call")
        ask = phone.get_by_role("button", name="Who was first?").bounding_box()
        assert ask["y"] + ask["height"] <= phone.locator(".after-shout").bounding_box()["y"]
