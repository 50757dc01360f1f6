"""The manual's commands are run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pictures import DECK, from_a_phone
from serving import Server, board_when, seat_the_sample

from referee.capture.photos import read_photo, write_photo
from referee.capture.video import Video
from referee.game import cards

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "models" / "README.md"]
LOCAL_LINK = r"\]\((?!https://)([^)#]*)#?([^)]*)\)"
# A later flag outranks an earlier one, and these make hours into seconds.
SHORTER = {"train": ["--effort", "0.0001"], "simulate": ["--rules", "short.toml"]}
SHORTER_WITH_NO_FILE = {
    "evaluate": ["--set", "study", "--scenes", "2", "--spreads", "1", "--hands", "0"]
}


def commands():
    for page in PAGES:
        for block in re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            for line in block.replace("\\\n", "").splitlines():
                yield shlex.split(line, comments=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings(page):
    for path, anchor in re.findall(LOCAL_LINK, page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.training
def test_every_command_runs(tmp_path, monkeypatch, host, opening, sample_video, sample_table):
    monkeypatch.chdir(tmp_path)
    shutil.copy(opening, "game.mp4")
    for back in sample_table.parent.glob("*.png"):
        shutil.copy(back, tmp_path)
    frames = Video(sample_video).frames()
    write_photo(Path("deal.jpg"), next(frames).picture)
    write_photo(Path("spread.jpg"), max(frames, key=lambda frame: frame.t).picture)
    write_photo(Path("rows.jpg"), from_a_phone([[read_photo(Path("fox.png"))] * 5]))
    Path("short.toml").write_text("nertz_size = 1")
    Path("photos/deck-mine").mkdir(parents=True)
    for card in cards.DECK:
        write_photo(Path(f"photos/deck-mine/{card}.jpg"), DECK[card])
    host.put("/camera/file", content=opening.read_bytes())
    seat_the_sample(host)
    board_when(host, lambda board: board["camera"]["state"] == "ended")
    Path("hand.zip").write_bytes(host.get("/hands/1/export").content)

    for words in sorted(commands(), key=lambda words: "calibrate" not in words):
        if words[0] == "make":
            subprocess.run([*words, "--dry-run", "-C", ROOT], check=True)
            continue
        start = words.index("referee")
        settings, arguments = dict(word.split("=") for word in words[:start]), words[start + 1 :]
        if arguments[0] in ("serve", "demo"):
            with Server(*arguments, *["--data", "elsewhere"] * (arguments[0] == "serve")) as server:
                assert server.client.get("/board").status_code == 200
            continue
        arguments += (SHORTER if "hand.zip" in arguments else SHORTER | SHORTER_WITH_NO_FILE).get(
            arguments[0], []
        )
        command = [sys.executable, "-m", "referee", *arguments]
        subprocess.run(command, check=True, env=os.environ | settings)
