"""The codes that phones join by. They last for one night, and so do the phones that used them."""

import secrets
import time

from referee.night.club.tonight import TONIGHT_S
from referee.storage.guests import Role
from referee.storage.settings import NightSpan, Settings
from referee.storage.store import Store

LONGEST_BREAK_S = 4 * 3600  # longer than a break for a meal, and shorter than a night's sleep


def tonights(store: Store) -> Settings:
    """With codes, which are made if the last have lapsed."""
    with store.database.reading():
        if current(store) is None:
            _begin(store)
        return store.settings


def renew(store: Store) -> None:
    """Scorekeepers are sent away too."""
    with store.database.transaction():
        store.guests.clear()
        _begin(store)


def current(store: Store) -> NightSpan | None:
    """Sends the night's phones away if it has ended. It doesn't end while play goes on."""
    with store.database.reading():
        night, now = store.settings.night, time.time()
        if night is None or now < night.until:
            return night
        until = night.until
        while until <= now and (later := _last_play(store, until) + LONGEST_BREAK_S) > until:
            until = later
        if now < until:
            return _prolong(store, night, until)
        end(store)
        return None


def end(store: Store) -> None:
    """Scorekeepers stay."""
    with store.database.transaction():
        store.guests.clear(but=Role.SCOREKEEPER)
        store.set(night=None, player_code="", camera_code="")


def welcome(store: Store) -> None:
    """A phone that joins late gets time to play. Joining can't keep a code alive for good."""
    with store.database.reading():
        if night := current(store):
            until = min(time.time(), night.began + TONIGHT_S) + LONGEST_BREAK_S
            if until > night.until:
                _prolong(store, night, until)


def footage_since(store: Store, role: Role | None) -> float:
    """The Unix time from which hands may be watched."""
    if role in (Role.HOST, Role.SCOREKEEPER):
        return 0
    return night.began if (night := store.settings.night) else time.time()


def _begin(store: Store) -> None:
    """Hands that were played before anyone thought of phones belong to the night too."""
    began = now = time.time()
    query = "SELECT started FROM hands WHERE started BETWEEN ? AND ? ORDER BY started DESC"
    for (started,) in store.database.rows(query, now - TONIGHT_S, now):
        if began - started < LONGEST_BREAK_S:
            began = started
    store.set(
        night=NightSpan(began=began, until=max(began + TONIGHT_S, now + LONGEST_BREAK_S)),
        player_code=secrets.token_urlsafe(16),
        camera_code=secrets.token_urlsafe(16),
    )


def _prolong(store: Store, night: NightSpan, until: float) -> NightSpan:
    longer, door = NightSpan(began=night.began, until=until), store.settings.phones_until
    store.set(night=longer, phones_until=max(door, until) if door > night.began else door)
    return longer


def _last_play(store: Store, before: float) -> float:
    ((started,),) = store.database.rows(
        "SELECT max(started) FROM (SELECT started FROM hands UNION ALL "
        "SELECT started FROM matches) WHERE started <= ?",
        before,
    )
    return float(started or -LONGEST_BREAK_S)
