"""Every spell for which a card was read on the table, and how far each is to be trusted."""

from inspect import get_annotations
from typing import Annotated, Any, Protocol, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.game.cards import DECK, KING
from referee.tracking.evidence import DEAL_S, Evidence
from referee.tracking.nets import Net, Numbers, SignColumns, lasting, sureness
from referee.tracking.stays import BLINK_S, SAME_PLACE_MM, Stay

CENTER = -1  # in place of a seat's number
SQUARELY_MM = 25.0  # two readings this close are of one card, or of two in one pile
AT_A_TIME = 200
BACK, BARE = len(DECK), len(DECK) + 1  # in place of a card's
CARD_NUMBERS = {card: number for number, card in enumerate(DECK)}

Ints: TypeAlias = Annotated[NDArray[Any], int]
Reals: TypeAlias = Annotated[NDArray[Any], float]
Flags: TypeAlias = Annotated[NDArray[Any], bool]


class Sightings(Protocol):
    """A record array with a row for each spell, and each card that its stay may be."""

    stay: Ints
    card: Ints
    seat: Ints
    place: Annotated[NDArray[Any], complex]  # x + iy
    first: Reals  # of the spell
    last: Reals
    since: Reals  # of its stay
    until: Reals
    angle: Reals
    trust: Reals  # that the card was there
    chance: Reals  # by the reader alone
    clarity: Reals
    still_s: Reals
    free_s: Reals
    covered: Reals
    frames: Ints
    spell: Ints  # how many its stay had before it
    spells: Ints
    ends: Ints
    stays: Ints  # on its track
    whole: Flags
    looked_at: Flags  # whole, in this spell or since
    lying: Flags
    missed: Flags

    def __getitem__(self, rows: Any) -> "Sightings": ...
    def __len__(self) -> int: ...


FIELDS = np.dtype([(name, *kind.__metadata__) for name, kind in get_annotations(Sightings).items()])


def joined(*parts: Any) -> Sightings:
    return cast(Sightings, np.concatenate(parts).view(np.recarray))


class SightingBook:
    """Only the stays that have changed are weighed again."""

    def __init__(self, evidence: Evidence, net: Net) -> None:
        self._evidence, self._net = evidence, net
        self._numbers: dict[Stay, int] = {}
        self._weighed: dict[Stay, object] = {}
        self.all = joined(np.zeros(0, FIELDS))

    def update(self, afresh: bool = False) -> None:
        states = {stay: (stay.frames, stay.missed_at) for stay in self._evidence.filed}
        changed = [s for s, state in states.items() if afresh or self._weighed.get(s) != state]
        self._weighed = dict(states)
        numbers = [self._numbers.setdefault(stay, len(self._numbers)) for stay in changed]
        rows = np.array([row for stay in changed for row in self._rows(stay)], FIELDS)
        kept = self.all[~np.isin(self.all.stay, numbers) & (self.all.card != BARE)]
        self.all = joined(kept, self._bare(), rows)
        new = self.all[len(self.all) - len(rows) :]
        new.trust = self._net.chances(sighting_signs(new, self.all))

    def _rows(self, stay: Stay) -> list[tuple[object, ...]]:
        evidence, seat = self._evidence, self._evidence.seat_at(stay)
        where = evidence.table.players.index(seat) if seat else CENTER, complex(*stay.place)
        cards = {CARD_NUMBERS[card]: chance for card, chance in evidence.filed[stay].items()}
        clarity = stay.face.clarity if stay.face else 0.0
        return [
            (
                *(self._numbers[stay], card, *where, first, last, stay.since, stay.last_seen),
                *(stay.pose.angle, 0, chance, clarity, stay.still_s, stay.free_s, stay.covered),
                *(stay.frames, spell, len(stay.spells), len(stay.indices), len(stay.track.stays)),
                *(stay.whole, stay.top_at >= first, stay.lying, stay.missed_at is not None),
            )
            for card, chance in (cards if stay.face else {BACK: 0.0}).items()
            for spell, (first, last) in enumerate(stay.spells)
            if last > evidence.since
        ]

    def _bare(self) -> Sightings:
        """Each time that the table showed where a seat's pile had been."""
        seats = enumerate(self._evidence.seats.values())
        looks = [(n, r) for n, readings in seats for r in readings if r.stay is None]
        bare = joined(np.zeros(len(looks), FIELDS))
        bare.card[:], bare.seat[:] = BARE, [seat for seat, _ in looks]
        bare.frames[:] = bare.spells[:] = bare.stays[:] = 1
        bare.place[:] = [complex(*reading.place) for _, reading in looks]
        bare.first[:] = bare.last[:] = [reading.t for _, reading in looks]
        return bare


def sighting_signs(seen: Sightings, everything: Sightings) -> SignColumns:
    """A misreading is often of one end of another card, which was read whole at that place."""
    wholes = everything[everything.whole & (everything.chance > 0.5)]
    ours, theirs = _together(seen, wholes)
    first, last, other = seen.first[ours], seen.last[ours], wholes[theirs]
    rival, known = other.card != seen.card[ours], np.zeros(len(seen), bool)
    for card in np.unique(seen.card[seen.card < BACK]):
        same, whole = seen[seen.card == card], wholes[wholes.card == card]
        there = abs(same.place[:, None] - whole.place) < SQUARELY_MM
        known[seen.card == card] = (there & (same.stay[:, None] != whole.stay)).any(1)
    during = (other.first < first + BLINK_S) & (last < other.last + BLINK_S)
    around = (other.since < first) & (last < other.until)
    cards = np.array([other.card, seen.card[ours]])
    alike = (np.ptp(cards % KING, axis=0) == 0) + (np.ptp(cards // KING, axis=0) == 0) / 2
    exactly = rival & (abs(other.place - seen.place[ours]) < SAME_PLACE_MM)
    lately = exactly & (other.since < first)
    return {
        "sure": sureness(seen.chance),
        "chance": seen.chance,
        "clear": sureness(seen.clarity),
        "glimpsed": 1 / seen.frames,
        "long": lasting(seen.last - seen.first),
        "still": lasting(seen.still_s),
        "free": lasting(seen.free_s),
        "covered": seen.covered,
        "again": seen.spell > 0,
        "broken": np.log(seen.spells),
        "both_ends": seen.ends > 1,
        "tracked": np.log(seen.stays),
        "whole": seen.whole,
        "looked_at": seen.looked_at,
        "beside_another": strongest(ours, rival & during, len(seen)),
        "within_another": strongest(ours, rival & around, len(seen)),
        "after_another": strongest(ours, lately, len(seen)),
        "after_its_like": strongest(ours, lately * alike, len(seen)),
        "after_one_still_there": strongest(ours, exactly & ~other.missed, len(seen)),
        "seen_whole_there": known,
    }


def _together(seen: Sightings, others: Sightings) -> tuple[NDArray[np.intp], ...]:
    """The pairs that lay at one place at about one time. A few at a time, to spare memory."""
    pairs = [np.zeros((2, 0), np.intp)]
    for some in np.array_split(np.argsort(seen.first), len(seen) // AT_A_TIME + 1):
        first, last = seen.first[some, None] - DEAL_S, seen.last[some, None] + DEAL_S
        then = np.flatnonzero(
            (others.until > first.min(initial=np.inf)) & (others.since < last.max(initial=0))
        )
        near = abs(seen.place[some, None] - others.place[then]) < SQUARELY_MM
        ours, theirs = np.nonzero(near & (others.until[then] > first) & (others.since[then] < last))
        pairs.append(np.array([some[ours], then[theirs]]))
    return tuple(np.hstack(pairs))


def strongest(groups: ArrayLike, strengths: ArrayLike, count: int, least: float = 0.0) -> Numbers:
    """The greatest of the strengths in each of so many groups."""
    found = np.full(count, least)
    np.maximum.at(found, np.asarray(groups), np.asarray(strengths, float))
    return found
