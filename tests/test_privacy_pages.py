"""What the pages say of a missing password, a failed backup, and a door that is shut."""

import httpx
import pytest
from browsing import look_first, on_loopback, press, shows
from made_up import FOX, add_hand, play, seat_the_players
from serving import Server
from test_camera_password import PASSWORD, camera  # noqa: F401

from referee.storage.store import Store

pytestmark = pytest.mark.browser


def test_the_host_mends_a_backup_and_a_camera(open_page, tmp_path, camera):  # noqa: F811
    with Store(data := tmp_path / "data") as store:
        seat_the_players(store)
    (data / "backups").rename(tmp_path / "aside")
    (data / "backups").touch()
    with Server("serve", "--data", data) as server:
        assert "could not be backed up" in server.errors
        camera.sign(tmp_path / "first")
        address = camera.address("https").replace(PASSWORD, "•••")
        server.client.put("/camera", json={"kind": "stream", "address": address})
        page = open_page(server.url, 360)
        press(page, "Type the camera's password")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Connect")
        shows(page, "Next: the table")
        camera.sign(tmp_path / "second")
        shows(page, "Have you reset or replaced")
        press(page, "Trust this camera")
        look_first(page)
        press(page, "Yes, trust this camera")
        page.get_by_text("Have you reset or replaced").wait_for(state="detached")
        (data / "backups").unlink()
        press(page, "Back up now")
        page.get_by_text("could not be backed up").wait_for(state="detached")


def test_a_player_is_told_why_there_is_no_video_and_no_referee(open_page, tmp_path):
    with Store(data := tmp_path / "data") as store:
        seat_the_players(store)
        number = add_hand(store, [play(1, "AS", FOX)])
        store.recordings.video(number).write_bytes(b"frames")
        store.database.write("UPDATE hands SET started = started - 24 * 3600")
    with Server("serve", "--data", data) as server:
        server.client.put("/phones").raise_for_status()
        url = on_loopback(server.client.get("/invitation").json()[0])
        page = open_page(url, 360)
        press(page, "Fox")
        page.get_by_role("link", name="History").wait_for()
        page.goto(str(httpx.URL(url).copy_with(fragment=f"/hand/{number}")))
        shows(page, "video of an earlier night")
        assert not page.get_by_role("button", name="Save the hand as a video").count()
        server.client.delete("/phones").raise_for_status()
        shows(page, "The host is keeping phones out")
