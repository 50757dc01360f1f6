"""`referee demo` and `referee serve`, as real servers on loopback."""

import socket
import time

import pytest
from serving import Server, begin, board_when, plays


@pytest.fixture(scope="module")
def demo():
    with Server("demo") as server:
        yield server
        server.stop()
        assert server.errors == ""


def test_plays_are_pushed_as_the_sample_runs_at_its_own_speed(demo, sample_truth):
    began, first = time.monotonic(), sample_truth["plays"][0]
    demo.client.post("/demo/restart").raise_for_status()
    with socket.create_connection(("127.0.0.1", demo.port)) as slow_page:  # it never reads
        slow_page.sendall(b"GET /api/board/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        board = next(board for board in demo.boards() if plays(board))
    assert time.monotonic() - began > first["t"]
    assert plays(board)[0] == first["card"]
    assert demo.client.get("/picture").content.startswith(b"\xff\xd8")


def test_the_pages_are_served(demo):
    for page in ("", "main.js", "style.css", "camera.html", "lib/sender.js", "openapi.json"):
        assert demo.client.get(f"{demo.url}/{page}").status_code == 200


def test_the_button_calls_and_the_call_can_be_withdrawn(demo):
    board_when(demo.client, plays)
    demo.client.post("/call").raise_for_status()
    assert demo.client.get("/board").json()["hand"]["phase"] == "called"
    demo.client.delete("/call").raise_for_status()
    assert board_when(demo.client, lambda board: not board["hand"]["call"])["hand"]["fouls"] == []


def test_a_redeal_does_not_count(demo):
    board_when(demo.client, plays)
    demo.client.post("/redeal").raise_for_status()
    board = demo.client.get("/board").json()
    assert board["hand"]["void"] and board["match"]["played"] == 0


def test_a_port_in_use_is_named(referee):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        referee("demo", "--port", port, "--no-browser").assert_refused(f"port {port}")


def test_a_second_server_is_refused_and_ctrl_c_stops_the_first(referee, tmp_path):
    with Server("serve", "--data", tmp_path) as server:
        begin(server.client, "Fox")
        referee("serve", "--data", tmp_path, "--no-browser").assert_refused("another referee")
        assert "The scores are kept" in server.stop()
        assert (server.process.returncode, server.errors) == (0, "")
