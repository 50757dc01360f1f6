"""The stream of boards, from a server in this process."""

import contextlib
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import uvicorn
from serving import begin

from referee.night.hands import footage
from referee.web import board, server
from referee.web.broadcast import BETWEEN_BOARDS_S
from referee.web.routes import live


def until(is_so):
    deadline = time.monotonic() + 20
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def client(app, night, monkeypatch):
    monkeypatch.setattr(board, "STATUS_EVERY_S", 3600)  # so that only a change wakes a page
    monkeypatch.setattr(live, "ROLE_EVERY_S", 3600)
    serving = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off"))
    with server.listen(0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/api"
        (thread := threading.Thread(target=serving.run, args=([listener],), daemon=True)).start()
        with httpx.Client(base_url=url, timeout=20, trust_env=False) as client:
            yield client
        serving.should_exit = True
        thread.join()


@contextlib.contextmanager
def page(client):
    with client.stream("GET", "/board/events") as stream:
        lines = stream.raise_for_status().iter_lines()
        yield (json.loads(line[6:]) for line in lines if line.startswith("data: {"))


def test_a_change_wakes_a_page_and_closing_ends_its_stream(client, night):
    with page(client) as boards:
        assert next(boards)["match"] is None
        match = begin(client, "Fox")
        assert next(boards)["match"]["id"] == match
        night.begin_closing()
        assert list(boards) == []


def test_a_burst_is_built_a_few_times_for_all_pages(client, night, monkeypatch):
    builds = []
    monkeypatch.setattr(board, "alarm", lambda *_: builds.append(1))
    with contextlib.ExitStack() as stack:
        pages = [stack.enter_context(page(client)) for _ in range(8)]
        began = time.monotonic()
        for _ in range(100):
            night.store.set()
            time.sleep(0.005)
        for boards in pages:
            assert any(shown["revision"] == night.store.database.changes for shown in boards)
    assert len(builds) <= 3 + (time.monotonic() - began) / BETWEEN_BOARDS_S


def test_a_page_that_leaves_gives_up_its_place(client, app, monkeypatch):
    monkeypatch.setattr(live, "MOST_PAGES", 1)
    with page(client):
        assert client.get("/board/events").status_code == 429
    until(lambda: not app.state.house.broadcast.pages)
    with page(client) as boards:
        assert next(boards)["match"] is None


def test_a_stream_ends_when_its_role_lapses(client, monkeypatch):
    monkeypatch.setattr(live, "ROLE_EVERY_S", 0.05)
    roles = iter(["host", None])
    monkeypatch.setattr(live, "role_of", lambda _: next(roles))
    assert client.get("/board/events").text.count("event: role\ndata: host") == 1


def test_pages_that_wait_for_clips_hold_up_no_score(client, night, monkeypatch):
    """There are more of them than the server has threads."""
    asked, cut, submit = [], threading.Event(), night.workers.clips.submit
    monkeypatch.setattr(night.workers.clips, "submit", lambda *w: asked.append(w) or submit(*w))
    monkeypatch.setattr(footage, "clip", lambda store, *_: cut.wait() and store.hands.get(1))
    stretch = {"start": 0, "stop": 1}
    with ThreadPoolExecutor(50) as pages:
        answers = [pages.submit(client.post, "/hands/1/clips", json=stretch) for _ in range(50)]
        try:
            until(lambda: len(asked) == 50)
            assert begin(client, "Fox") == 1
        finally:
            cut.set()
    assert {answer.result().status_code for answer in answers} == {404}
