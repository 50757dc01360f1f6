"""A club night's numbered tables: dealing a round to them, and closing them."""

from collections.abc import Sequence

from referee.game.names import check_different
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night.club import matches
from referee.night.club.lineups import first_record
from referee.night.club.presence import check_seating
from referee.storage.store import Store
from referee.storage.tables import HOME


def deal(
    store: Store, rosters: Sequence[list[Entrant]], rules: HouseRules, group: str | None
) -> None:
    """In place of the matches that were open. Each who plays alone brings their own handicap.

    The camera stays at its table, and is at none if that closes. A night begins with it at table 1.
    """
    check_different(name for roster in rosters for entrant in roster for name in entrant.people)
    with store.database.transaction():
        earlier, first_round = store.tables.open_matches, store.tables.numbered(HOME) is not None
        lasts = {n: matches.last_setup(store, n) for n in range(1, len(rosters) + 1)}
        if first_round and (home := matches.last_setup(store, HOME)) and home.table:
            lasts[1] = home  # the camera brings its zones
        store.tables.keep_only(lasts)
        for number in lasts:
            store.tables.put(number, None)
        for (number, last), roster in zip(lasts.items(), rosters, strict=True):
            alone = ((e.name, store.people.named(e.player)) for e in roster if not e.partner)
            sizes = {name: person.handicap for name, person in alone if person and person.handicap}
            own = rules.model_copy(update={"handicaps": sizes})
            record = first_record(store, _with_their_decks(store, roster), own, last)
            check_seating(store, number, record)
            fields = {"table_number": number, "group": matches.spelt_as_before(store, group)}
            store.tables.put(number, store.matches.add(record.model_copy(update=fields)))
        if first_round:
            store.tables.bring_camera(1)
        for match in earlier:
            matches.drop_if_unplayed(store, match)
        store.people.forget_strays()


def _with_their_decks(store: Store, roster: list[Entrant]) -> list[Entrant]:
    """Two at a table may have held one deck at different times. Then only the first keeps it."""
    dealt: list[Entrant] = []
    for entrant in roster:
        person = store.people.named(entrant.player)
        deck = entrant.deck or (person.deck if person else None)
        taken = any(other.deck == deck for other in dealt)
        dealt.append(entrant.model_copy(update={"deck": None if taken else deck}))
    return dealt


def close(store: Store, only: int | None = None) -> None:
    """Matches are kept, unless they were never played. After the last table, the home one opens."""
    with store.database.transaction():
        places = store.tables.all()
        closing = [p for p in places if p.number != HOME and only in (None, p.number)]
        for place in closing:
            if place.match:
                matches.drop_if_unplayed(store, place.match)
        store.tables.keep_only([place.number for place in places if place not in closing])
        if closing == places:
            store.tables.put(HOME, None)
            store.tables.bring_camera(HOME)
        store.people.forget_strays()
