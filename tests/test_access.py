"""Who may do what."""

import re

import pytest
from serving import begin, phone

from referee.web.certificate import certificate

PLAYER_MAY = {
    *("GET /board", "GET /board/events", "GET /picture", "POST /call", "DELETE /call"),
    *("GET /matches", "GET /matches/1", "GET /matches/1/scores.json", "GET /matches/1/scores.csv"),
    *("GET /hands/1", "GET /hands/1/video", "GET /hands/1/photo", "GET /hands/1/export"),
    *("POST /hands/1/clips", "GET /clips/1", "GET /decks/1"),
    *("POST /hands/1/films", "GET /films/1", "GET /films/1/video"),
    *("GET /hands/1/review", "GET /invitation", "GET /night", "GET /results.csv"),
    *("GET /people", "GET /people/1", "GET /groups", "GET /ladder", "GET /tables/last"),
    *("POST /quarrel", "PUT /quarrel/1", "DELETE /quarrel/1"),
    *("PUT /me", "POST /hands/1/decisions", "POST /matches/1/own-count"),  # only for their own
}
HOST_ALONE = {
    *("GET /cameras", "PUT /camera", "DELETE /camera", "PUT /camera/file", "POST /camera/skip"),
    *("GET /settings", "PATCH /settings", "DELETE /footage", "DELETE /matches/1"),
    *("GET /guests", "DELETE /guests", "PUT /guests/1", "DELETE /guests/1"),
    *("POST /hands/import", "POST /demo/restart", "POST /people/1/merge"),
    *("PUT /video", "GET /video", "DELETE /video", "GET /video/picture", "POST /video/match"),
    *("PUT /phones", "DELETE /phones", "POST /camera/match", "GET /merges", "DELETE /merges/1"),
    *("POST /backup", "DELETE /night", "PUT /camera/certificate"),
}
CAMERA_MAY = {"POST /camera/frames", "POST /camera/sound"}


@pytest.fixture
def routes(app, night):
    night.closed.set()  # so that the stream of boards ends
    return {
        f"{method.upper()} {re.sub('{.*?}', '1', path).removeprefix('/api')}"
        for path, methods in app.openapi()["paths"].items()
        for method in methods
    } - {"GET /me", "POST /join", "POST /join/names", "GET /license", "GET /source"}


def let_in(client, routes):
    return {
        route for route in routes if client.request(*route.split()).status_code not in (401, 403)
    }


def test_each_role_reaches_its_own_routes_and_no_others(app, host, routes):
    assert let_in(phone(app), routes) == set()
    player = phone(app, host)
    assert let_in(player, routes) == PLAYER_MAY
    assert let_in(phone(app, host, "camera"), routes) == PLAYER_MAY | CAMERA_MAY
    host.put("/guests/1", json={"role": "scorekeeper"}).raise_for_status()
    assert let_in(player, routes) == routes - HOST_ALONE - CAMERA_MAY


def test_a_scorekeeper_who_scans_the_code_again_stays_one(app, host):
    keeper = phone(app, host)
    host.put("/guests/1", json={"role": "scorekeeper"}).raise_for_status()
    code = host.get("/guests").json()["players"][0]["url"].partition("#join=")[2]
    keeper.post("/join", json={"code": code, "name": "Owl"}).raise_for_status()
    assert keeper.get("/me").json()["role"] == "scorekeeper"
    assert len(host.get("/guests").json()["guests"]) == 1


def test_a_player_cannot_withdraw_the_call_of_a_past_hand(app, host):
    assert phone(app, host).delete("/call?hand=1").status_code == 403


def test_a_new_code_sends_every_phone_away(app, host):
    begin(host, "Fox")
    player, old = phone(app, host), host.get("/guests").json()["players"][0]["url"]
    host.delete("/guests")
    assert player.get("/board").status_code == 401
    for code in (old.partition("#join=")[2], ""):
        assert player.post("/join", json={"code": code, "name": "Owl"}).status_code == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "example.invalid"}, 400),
        ({"Host": "192.168.1.20"}, 400),
        ({"Origin": "http://example.invalid"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Length": "600000"}, 413),
        ({"Origin": "http://127.0.0.1"}, 204),
    ],
)
def test_other_sites_and_oversized_requests_are_refused(host, headers, status):
    assert host.delete("/camera", headers=headers).status_code == status


def test_an_oversized_upload_is_refused_before_it_is_read(host):
    answer = host.put("/camera/file", content=b"x", headers={"Content-Length": str(10**10)})
    assert answer.status_code == 413 and "8000 MB" in answer.text


@pytest.mark.parametrize("address", ["file:///notes.txt", "concat:a|b", "notes.mp4", "http://"])
def test_a_stream_is_only_ever_a_network_camera(host, address):
    assert host.put("/camera", json={"kind": "stream", "address": address}).status_code == 400


def test_the_certificate_is_kept(tmp_path):
    assert certificate(tmp_path).read_bytes() == certificate(tmp_path).read_bytes()


def test_a_phone_cannot_stand_in_for_the_hosts_own_camera(app, host):
    camera, path = phone(app, host, "camera"), "/camera/frames?page=a&codec=mjpeg&sent=1"
    host.put("/camera", json={"kind": "phone", "address": "browser"}).raise_for_status()
    assert (camera.post(path).status_code, host.post(path).status_code) == (409, 200)
