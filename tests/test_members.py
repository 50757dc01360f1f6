"""Members: their handicaps, leaving the list, names with &, and merges that can be undone."""

import pytest
from serving import begin, change, current, type_hand
from test_adjustments import adjust, play
from test_club import YESTERDAY, deal, people, roster, score
from test_season import ladder, paper

from referee.night.club import merging


def listed(host, field):
    return {person["name"]: person[field] for person in host.get("/people").json()}


def test_matches_without_a_members_handicap_leave_it_alone(host):
    begin(host, "Fox", "Owl", target=10, handicaps={"Fox": 7})
    play(host, {"Fox": 1, "Owl": 2})
    change(host, "Fox", "Owl", rules={"target": 10}).raise_for_status()
    begin(host, "Fox", "Owl", target=10)
    host.post("/matches/again").raise_for_status()
    for _ in range(2):
        type_hand(host, {"Fox": (20, 0), "Owl": (1, 0)})
    deal(host, ["Fox & Elk", "Owl"])
    assert listed(host, "handicap")["Fox"] == 7


def test_the_same_as_last_time_does_not_bring_an_old_handicap_back(host):
    (match,) = deal(host, ["Fox", "Owl"]).values()
    fox = people(host)["Fox"]
    host.patch(f"/people/{fox}", json={"handicap": 7})
    score(host, match, {"Fox": 1, "Owl": 2})
    host.delete("/tables").raise_for_status()
    host.patch(f"/people/{fox}", json={"handicap": 9})
    host.post(f"/matches/{match}/resume").raise_for_status()
    host.post("/matches/again").raise_for_status()
    assert listed(host, "handicap")["Fox"] == 9


@pytest.mark.parametrize("typed", ["Ana & Gus", "Ana  &Gus"])
@pytest.mark.parametrize("way", ["new", "line-up", "deal", "paper", "seats"])
def test_two_names_typed_as_one_are_a_team(host, way, typed):
    entrants = [{"player": typed}, {"player": "Owl"}]
    lineup = {"roster": entrants, "rules": {"handicaps": {typed: 15}}}
    begin(host, "Elk", "Owl")
    hand = type_hand(host, {"Elk": (1, 0), "Owl": (2, 0)})
    sheet = {"date": YESTERDAY, "roster": entrants, "totals": {typed: 4, "Owl": 2}}
    method, path, body = {
        "new": ("POST", "/matches", lineup),
        "line-up": ("PUT", "/match", lineup),
        "deal": ("POST", "/tables", {"tables": [entrants]}),
        "paper": ("POST", "/matches/paper", sheet),
        "seats": ("PUT", f"/hands/{hand}/seats", {"seats": [typed, "Owl"]}),
    }[way]
    host.request(method, path, json=body).raise_for_status()
    assert sorted(people(host)) == ["Ana", "Elk", "Gus", "Owl"]
    assert any("Ana & Gus" in match["totals"] for match in host.get("/matches").json()["matches"])
    if body is lineup:
        assert current(host)["rules"]["handicaps"] == {"Ana & Gus": 15}


@pytest.mark.parametrize(
    ("entrant", "cause"),
    [
        ({"player": "Ana & Gus & Elk"}, "a team is two names"),
        ({"player": "Ana &"}, "a team is two names"),
        ({"player": "Ana & Gus", "partner": "Elk"}, "a team has two players"),
        ({"player": "Ana & owl"}, "two players are named"),
    ],
)
def test_a_team_that_cannot_be_is_refused(host, entrant, cause):
    answer = host.post("/matches", json={"roster": [entrant, {"player": "Owl"}]})
    assert cause in answer.json()["detail"] and people(host) == {}


def test_no_member_gets_a_teams_name_but_one_who_has_it_can_play(host, night):
    old = night.store.people.add("Ana & Gus")
    begin(host, "Ana & Gus", "R&B")
    play(host, {"Ana & Gus": 5, "R&B": 2})
    change(host, ("Ana & Gus", "Elk"), "R&B").raise_for_status()
    assert current(host)["totals"] == {"Ana & Gus & Elk": 5, "R&B": 2}
    assert current(host)["people"] == people(host)
    for method, path in (("POST", "/people"), ("PATCH", f"/people/{old}")):
        assert "only a team" in host.request(method, path, json={"name": "A &B"}).json()["detail"]
    host.patch(f"/people/{old}", json={"name": "Ana"}).raise_for_status()


def test_someone_who_leaves_keeps_their_results_and_comes_back(host):
    match = paper(host, 1, {"Fox": 9, "Owl": 2})
    before, fox = ladder(host), people(host)["Fox"]

    def leave():
        host.delete(f"/people/{fox}").raise_for_status()
        assert listed(host, "left") == {"Fox": True, "Owl": False}

    leave()
    sheet = {"date": YESTERDAY, "roster": roster("Fox", "Owl"), "totals": {"Fox": 8, "Owl": 2}}
    host.put(f"/matches/{match}/paper", json=sheet).raise_for_status()
    assert (ladder(host), listed(host, "left")["Fox"]) == (before, True)
    for come_back in (
        lambda: host.patch(f"/people/{fox}", json={"left": False}),
        lambda: host.post("/people", json={"name": "fox"}),
        lambda: host.post("/matches/paper", json=sheet),
        lambda: begin(host, "Fox", "Owl"),
        lambda: play(host, {"Fox": 1, "Owl": 2}),
    ):
        come_back()
        assert not listed(host, "left")["Fox"]
        leave()


def merge(host, name, into):
    ids = people(host)
    return host.post(f"/people/{ids[name]}/merge", json={"into": ids[into]})


def undo(host, name):
    (number,) = (made["id"] for made in host.get("/merges").json() if made["name"] == name)
    return host.delete(f"/merges/{number}")


def everything(host):
    matches = [
        host.get(f"/matches/{m['id']}").json() for m in host.get("/matches").json()["matches"]
    ]
    hands = [
        host.get(f"/hands/{h['id']}").json() for m in matches for h in m["hands"] if h["id"] > 0
    ]
    return [m | {"edition": 0} for m in matches], hands, host.get("/people").json(), ladder(host)


@pytest.fixture
def twice(host):
    """Foxx and Fox each have matches of their own, and took turns in the open one."""
    paper(host, 1, {"Foxx & Elk": 9, "Owl": 2})
    paper(host, 2, {"Fox": 1, "Owl": 2})
    begin(host, "Foxx", "Owl", target=10, handicaps={"Foxx": 7})
    (hand,) = play(host, {"Foxx": 12, "Owl": 5})
    host.put(f"/hands/{hand}/seats", json={"seats": ["Owl", "Foxx"]}).raise_for_status()
    begin(host, "Fox", "Owl")
    play(host, {"Fox": 20, "Owl": 1})
    adjust(host, "Fox", -1)
    change(host, "Foxx", "Owl").raise_for_status()
    play(host, {"Foxx": 5, "Owl": 1})
    adjust(host, "Foxx", -2)


@pytest.mark.parametrize(("name", "into"), [("Foxx", "Fox"), ("Fox", "Foxx")])
def test_undoing_a_merge_puts_everything_back(host, twice, name, into, monkeypatch):
    monkeypatch.setattr(merging, "HANDS_A_TURN", 1)
    before = everything(host)
    merge(host, name, into).raise_for_status()
    assert (current(host)["totals"], ladder(host)[into]["matches"]) == ({into: 22, "Owl": 2}, 3)
    assert listed(host, "handicap") == {into: 7, "Elk": None, "Owl": None}
    undo(host, name).raise_for_status()
    assert (everything(host), host.get("/merges").json()) == (before, [])


def test_a_merge_is_undone_after_more_play(host, twice):
    merge(host, "Foxx", "Fox").raise_for_status()
    play(host, {"Fox": 10, "Owl": 1})
    paper(host, 3, {"Fox": 5, "Owl": 2})
    undo(host, "Foxx").raise_for_status()
    assert current(host)["totals"] == {"Foxx": 13, "Owl": 3, "Fox": 19}
    assert [ladder(host)[name]["matches"] for name in ("Fox", "Foxx")] == [2, 2]


def test_merges_that_rest_on_each_other_are_undone_from_the_last(host, twice):
    paper(host, 3, {"Vixen": 5, "Owl": 2})
    before = everything(host)
    merge(host, "Foxx", "Fox").raise_for_status()
    merge(host, "Fox", "Vixen").raise_for_status()
    host.delete(f"/people/{host.post('/people', json={'name': 'Stray'}).json()['id']}")
    assert "first undo the later merge of Fox" in host.delete("/merges/1").json()["detail"]
    undo(host, "Fox").raise_for_status()
    namesake = host.post("/people", json={"name": "foxx"}).json()["id"]
    assert "someone else is named Foxx" in undo(host, "Foxx").json()["detail"]
    host.delete(f"/people/{namesake}")
    undo(host, "Foxx").raise_for_status()
    assert everything(host) == before


def test_a_merge_that_was_cut_short_can_be_undone_or_carried_on(host, twice, night):
    before, ids = everything(host), people(host)
    merging.begin(night.store, ids["Foxx"], ids["Fox"])
    undo(host, "Foxx").raise_for_status()
    assert everything(host) == before
    merging.begin(night.store, ids["Foxx"], ids["Fox"])
    merging.carry_on(night.store)
    assert ladder(host)["Fox"]["matches"] == 3


def test_a_merge_does_not_put_one_person_at_two_tables(host):
    tables = deal(host, ["Fox", "Owl"], ["Foxx", "Elk"], rules={"target": 10})
    assert "playing at table 2" in merge(host, "Foxx", "Fox").json()["detail"]
    score(host, tables[2], {"Foxx": 12, "Elk": 1}).raise_for_status()
    merge(host, "Foxx", "Fox").raise_for_status()
