"""`referee demo`, as a real server on loopback."""

import json
import re
import signal
import socket
import subprocess
import sys
import time

import httpx
import pytest


@pytest.fixture(scope="module")
def client():
    command = [sys.executable, "-m", "referee", "demo", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield client
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=20)[1] == ""
        finally:
            server.kill()


def test_plays_are_pushed_as_the_sample_runs_at_its_own_speed(client, sample_truth):
    began = time.monotonic()
    assert client.post("/api/demo/restart").status_code == 204
    with client.stream("GET", "/api/board/events") as stream:
        boards = (json.loads(line[5:]) for line in stream.iter_lines() if line)
        board = next(
            b for b in boards if b["status"] == "failed" or (b["report"] or {}).get("plays")
        )
    first = sample_truth["plays"][0]
    assert time.monotonic() - began > first["t"]
    assert board["report"]["plays"][0]["card"] == board["piles"][0]["card"] == first["card"]
    assert client.get("/api/picture").content.startswith(b"\xff\xd8")


def test_the_button_calls_and_the_call_can_be_undone(client):
    def next_board(wanted):
        with client.stream("GET", "/api/board/events") as stream:
            reports = (json.loads(line[5:])["report"] for line in stream.iter_lines() if line)
            return next(report for report in reports if report and wanted(report))

    client.post("/api/demo/restart")
    next_board(lambda report: report["plays"])
    client.post("/api/call")
    called = next_board(lambda report: report["call"])
    assert (called["phase"], called["fouls"][0]["kind"]) == ("called", "false-call")
    client.delete("/api/call")
    assert next_board(lambda report: not report["call"])["fouls"] == []


def test_the_page_and_all_its_parts_are_served(client):
    parts = re.findall(r'(?:src|href)="(\w+\.\w+)"', client.get("/").text)
    parts += re.findall(r'from "\./(.+)"', client.get("/main.js").text)
    assert len(parts) > 3
    assert {client.get(part).status_code for part in parts} == {200}


def test_other_hosts_and_origins_are_refused(client):
    assert client.get("/api/board", headers={"Host": "example.invalid"}).status_code == 400
    assert (
        client.post("/api/demo/restart", headers={"Origin": "http://example.invalid"}).status_code
        == 403
    )


def test_a_port_in_use_is_named(referee):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        referee("demo", "--port", port, "--no-browser").assert_refused(f"port {port}")
