"""Which matches the end of the night tells of, and a deal from a form that has gone stale."""

import datetime as dt

import pytest
from serving import begin, type_hand

from referee.storage.season import midnight

TWO = [{"player": "Elk"}, {"player": "Wren"}]


def paper(host, days_ago, group):
    day = dt.date.today() - dt.timedelta(days_ago)
    sheet = {"date": str(day), "roster": TWO, "totals": {"Elk": 3, "Wren": 9}, "group": group}
    return host.post("/matches/paper", json=sheet).raise_for_status().json()["id"]


@pytest.mark.parametrize(("hour", "groups"), [(23, ["Today"]), (1, ["Yesterday", "Today"])])
def test_the_night_has_todays_paper_and_goes_on_past_midnight(host, monkeypatch, hour, groups):
    for days_ago, group in enumerate(["Today", "Yesterday", "Long ago"]):
        paper(host, days_ago, group)
    now = midnight(dt.date.today()) + hour * 3600
    monkeypatch.setattr("referee.night.club.tonight.time.time", lambda: now)
    assert sorted(match["group"] for match in host.get("/night").json()) == sorted(groups)


def test_last_weeks_open_match_is_told_of_only_if_there_is_nothing_else(host, night):
    old = begin(host, "Fox", "Owl")
    type_hand(host, {"Fox": (9, 0), "Owl": (3, 1)})
    night.store.database.write("UPDATE hands SET started = started - 7 * 86400")
    assert [match["id"] for match in host.get("/night").json()] == [old]
    today = paper(host, 0, "Club")
    assert [match["id"] for match in host.get("/night").json()] == [today]


def test_a_deal_is_refused_if_a_name_or_a_match_is_not_as_its_sender_saw_it(host):
    elk = host.post("/people", json={"name": "Elk"}).json()["id"]
    match = begin(host, "Fox", "Owl")
    deal = {"tables": [TWO], "people": {elk: "Elk"}, "in_place_of": []}
    assert "another match has just begun" in host.post("/tables", json=deal).json()["detail"]
    deal["in_place_of"] = [match]
    host.patch(f"/people/{elk}", json={"name": "Moose"}).raise_for_status()
    assert "Elk's entry has just been" in host.post("/tables", json=deal).json()["detail"]
    assert host.get("/board").json()["tables"] == {}
    host.patch(f"/people/{elk}", json={"name": "Elk"}).raise_for_status()
    assert host.post("/tables", json=deal).status_code == 204
