"""Steps that tests take on the pages, as a person would."""

import re

BETWEEN_TAPS_MS = 650  # sooner, and a second tap on one spot is taken for a slip
EARS = """
window.heard = [];
window.voices = [{ lang: "en-US", localService: false }, { lang: "en-GB", localService: true }];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = ({ text }) => text && heard.push(text);
"""


def press(page, name):
    named = {"name": name, "exact": isinstance(name, str)}
    page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).first.click()


def expect(locator):
    """Playwright is imported late, since `make test` collects these tests without it."""
    from playwright.sync_api import expect

    return expect(locator)


def look_first(page):
    page.wait_for_timeout(BETWEEN_TAPS_MS)


def shows(page, text):
    page.get_by_text(text).first.wait_for()


def name_players(page, names):
    press(page, "Keep score")
    for number, name in enumerate(names, 1):
        if number > 2:
            press(page, "Add a player")
        page.get_by_label(f"Player {number}", exact=True).fill(name)


def type_cards(page):
    """In place of one number for each player. The device remembers it."""
    page.get_by_role("button", name="Add the hand").wait_for()
    if page.get_by_role("button", name="Type the cards instead").count():
        press(page, "Type the cards instead")
        look_first(page)


def choose(page, name, within="main"):
    page.locator(f"{within} .menu summary").click()
    press(page.locator(within), name)


def on_loopback(invitation):
    return re.sub(r"//[\d.]+:", "//127.0.0.1:", invitation["url"])
