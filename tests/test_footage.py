"""The room that footage takes."""


def used_bytes(host):
    return round(1e9 * host.get("/settings").json()["used_gb"])


def test_an_upload_counts_toward_the_budget_and_goes_with_all_footage(host, night, opening):
    host.put("/camera/file", content=opening.read_bytes()).raise_for_status()
    assert used_bytes(host) == opening.stat().st_size
    host.delete("/footage").raise_for_status()
    assert list(night.store.recordings.scratch.iterdir()) == []
    assert host.get("/picture").status_code == 204


def test_no_hands_video_is_deleted_to_make_room_for_an_upload(host, night, opening):
    (video := night.store.recordings.video(1)).write_bytes(bytes(1000))
    host.patch("/settings", json={"budget_gb": 2e-6}).raise_for_status()
    host.put("/camera/file", content=opening.read_bytes()).raise_for_status()
    night.store.fit_budget()
    assert video.exists() and used_bytes(host) > 2000
    host.patch("/settings", json={"budget_gb": 1.5e-6}).raise_for_status()
    assert used_bytes(host) == 1000


def test_clips_count_toward_the_budget_and_go_before_any_hands_video(host, night):
    recordings = night.store.recordings
    files = [recordings.video(1), recordings.clip("0" * 16)]
    for path in files:
        path.write_bytes(bytes(1000))
    assert used_bytes(host) == 2000
    host.patch("/settings", json={"budget_gb": 1.5e-6}).raise_for_status()
    assert [path.exists() for path in files] == [True, False]
