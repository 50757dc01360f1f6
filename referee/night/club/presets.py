"""House rules that go by a name: the usual ones, and a table's own."""

from referee.errors import BadInputError
from referee.game.names import check_name, name_key
from referee.game.rules import HouseRules
from referee.storage.store import Store

MOST_OWN = 20
OTHER_CARDS = {  # games with cards of their own, which a camera can't read
    "Dutch Blitz": HouseRules(target=75, nertz_size=10),
    "Ligretto": HouseRules(target=99, nertz_size=10),
}
USUAL = {
    "Standard": HouseRules(),
    "Bonus 10": HouseRules(bonus=10),
    "Bonus 25": HouseRules(bonus=25),
    "Tournament to 150": HouseRules(target=150),
    **OTHER_CARDS,
}


def keep(store: Store, name: str, rules: HouseRules) -> None:
    """Handicaps go with people, so they are left out."""
    check_name(name)
    if name_key(name) in map(name_key, USUAL):
        raise BadInputError(f"{name} is one of the usual rules; choose another name")
    with store.database.transaction():
        others = _without(store, name)
        if len(others) >= MOST_OWN:
            raise BadInputError(f"at most {MOST_OWN} sets of rules are kept; forget one first")
        store.set(presets=others | {name: rules.model_copy(update={"handicaps": {}})})


def drop(store: Store, name: str) -> None:
    with store.database.transaction():
        store.set(presets=_without(store, name))


def _without(store: Store, name: str) -> dict[str, HouseRules]:
    return {own: r for own, r in store.settings.presets.items() if name_key(own) != name_key(name)}
