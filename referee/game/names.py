"""Players' names: which will do, and when two spellings are one person. They stay as typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from referee.errors import BadInputError

LONGEST_NAME = 40
# Controls, halves of characters, line breaks, and the marks that reverse the text after them.
# Python's `isprintable` would also refuse every emoji that is newer than that Python.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
# Joiners, direction hints, and the selectors that keyboards put after some emoji.
INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")  # an iPhone curls them
# "R&B" is a name. With a space beside it, the sign joins two.
AND = re.compile(r"\s[&\uff06]|[&\uff06]\s")


def name_key(name: str) -> str:
    """The same for names that mean one person, whichever keyboard typed them."""
    plain = INVISIBLE.sub("", name).translate(APOSTROPHES)
    return " ".join(unicodedata.normalize("NFKD", plain).casefold().split())


def check_name(name: str) -> None:
    longest = max(len(person.strip()) for person in name.split(" & ", 1))  # of a team's two
    if not 0 < longest <= LONGEST_NAME or UNPRINTABLE.search(name):
        raise BadInputError(f"a name has 1 to {LONGEST_NAME} printable characters: {name!r}")


def people_named(name: str) -> tuple[str, ...]:
    """One person, or the two of a team such as "Fox & Owl"."""
    people = tuple(person.strip() for person in AND.split(f" {name} "))
    if people[1:] and (people[2:] or not all(people)):
        raise BadInputError(f"a team is two names with & between them, which {name} is not")
    return people


def check_different(names: Iterable[str]) -> None:
    keys = set()
    for name in names:
        if not (key := name_key(name)):
            raise BadInputError(f"a name needs a character that shows: {name!r}")
        if key in keys:
            raise BadInputError(f"two players are named {name}")
        keys.add(key)


def find_player(name: str, players: Iterable[str]) -> str:
    players = list(players)
    for player in sorted(players, key=lambda player: player != name):
        if name_key(player) == name_key(name):
            return player
    raise BadInputError(f"{name} is not one of the players: {', '.join(players)}")


def listed(names: Sequence[str]) -> str:
    """Such as "Fox, Owl and Elk"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
