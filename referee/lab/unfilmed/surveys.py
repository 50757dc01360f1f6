"""What the eyes count on a table at rest, card by card."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from referee.game.cards import DECK
from referee.lab.unfilmed.cards import CARD_DIAGONAL_MM, covered
from referee.lab.unfilmed.noise import Choice, Dice, Error, Record
from referee.lab.unfilmed.pairing import best_pairs
from referee.lab.unfilmed.scene import Moment, Scene
from referee.table.geometry import Points
from referee.table.observations import FoundSpread, SpreadCard, Trouble
from referee.vision.observer import STILL_FOR_SURVEY_S

FINE_POINTS = np.add.outer(np.linspace(-27, 27, 12), 1j * np.linspace(-41, 41, 17)).ravel()
STRIP_SHARES = (0.08, 0.7)
ASKEW = 0.25  # radians, between a card and the next
PAIRED_CARD_MM = 14
TROUBLES = list(Trouble)

# By its side, whether it is a strip, whether it lies askew as in a heap, and whether in the center.
SITUATIONS = (2, 2, 2, 2)
FOUND, CARD_STRAYS = Choice("surveyed", SITUATIONS, 2), Choice("surveyed stray", SITUATIONS, 2)
CARD, STRAY_CARD = Error("surveyed card", SITUATIONS), Error("surveyed stray card", SITUATIONS)

# Whom a deck's backs are taken to belong to. By whether some show at its own seat, and at how many
# other seats none do.
ITS_PLAYER, NOBODY, ANOTHER = range(3)
OWNER = Choice("surveyed deck", (2, 2), 3)


@dataclass(frozen=True, eq=False)
class _Spread:
    numbers: Points
    middles: Points  # of the part that shows
    situations: Points

    def groups(self, which: Points) -> tuple[Points, Points]:
        return self.numbers[which] // len(DECK), self.numbers[which]

    def seats(self, decks: int) -> list[Points]:
        """The situations of OWNER."""
        face_up, _, _, central = self.situations
        shown = np.isin(np.arange(decks), self.numbers[face_up + central == 0] // len(DECK))
        return [shown, np.count_nonzero(~shown) - ~shown > 0]


def _spread(scene: Scene, moment: Moment) -> _Spread:
    cards = scene.cards
    numbers = cards.order[scene.zones.take(moment.grid.cells(cards.places[cards.order])) > 0]
    places, turns = cards.places[numbers], cards.turns[numbers]
    shown = []
    for i, number in enumerate(numbers):
        over = i + 1 + np.flatnonzero(abs(places[i + 1 :] - places[i]) < CARD_DIAGONAL_MM)
        points = places[i] + turns[i] * FINE_POINTS
        under = covered(points, places[over], turns[over])
        points = points[~under.any(1) & (moment.above(points) == 0)]
        if strip := int(np.searchsorted(STRIP_SHARES, len(points) / len(FINE_POINTS))):
            askew = abs(np.sin(np.angle(turns[over[under.any(0)]] / turns[i]))) > ASKEW
            central = scene.table.in_center((places[i].real, places[i].imag))
            situation = cards.face_up[number], strip == 1, askew.any(), central
            shown.append((number, points.mean(), *situation))
    columns = np.reshape(shown, (-1, 6)).T
    return _Spread(columns[0].real.astype(int), columns[1], columns[2:].real.astype(int))


class SurveysDrawn:
    """The table is surveyed whenever backs overlap in a center that has come to rest."""

    def __init__(self, scene: Scene, dice: Dice) -> None:
        self._scene, self._dice, self._players = scene, dice, scene.vantage.venue.players
        self._disturbed_at = self._surveyed_at = -math.inf

    def at(self, moment: Moment, last: bool) -> FoundSpread | None:
        scene, cards = self._scene, moment.cards
        tips = moment.grid.cells(moment.reaches.tips)
        working = (moment.reaches.speeds > 0) & scene.zones.take(tips)
        if working.any() or scene.center.take(tips).any():
            self._disturbed_at = moment.t
        rested = last or moment.t - self._disturbed_at > STILL_FOR_SURVEY_S
        if not rested or cards.since[~cards.held].max(initial=0) <= self._surveyed_at:
            return None
        self._surveyed_at = moment.t
        backs = ~cards.face_up & ~cards.held & scene.center.take(moment.grid.cells(cards.places))
        if np.count_nonzero(backs) <= len(self._players):
            return None
        spread, found = _spread(scene, moment), []
        owners = self._dice.choose(OWNER, spread.seats(len(self._players)))
        for choice, error in ((FOUND, CARD), (CARD_STRAYS, STRAY_CARD)):
            which = np.flatnonzero(self._dice.choose(choice, [*spread.situations]))
            rows = self._dice.err(error, [*spread.situations[:, which]], spread.groups(which)).T
            found += [
                self._card(spread, i, row, owners)
                for i, row in zip(which.tolist(), rows, strict=True)
            ]
        return FoundSpread(tuple(found), moment.t)

    def _card(self, spread: _Spread, i: int, row: Points, owners: Points) -> SpreadCard:
        _, own, rival, chance, face_down, trouble, x, y = row.tolist()
        deck, middle = spread.numbers[i] // len(DECK), spread.middles[i] + complex(x, y)
        decks: dict[str, float] = {}
        for looks_like, share in ((_twin(deck, len(owners)), rival), (deck, own)):
            own_deck = owners[looks_like] == ITS_PLAYER
            name = self._players[looks_like if own_deck else _twin(looks_like, len(owners))]
            if share and owners[looks_like] != NOBODY and name in self._scene.table.players:
                decks[name] = min(1.0, decks.get(name, 0.0) + share)
        place = float(middle.real), float(middle.imag)
        return SpreadCard(place, bool(face_down), decks, chance, TROUBLES[int(trouble)])


def _twin(deck: int, decks: int) -> int:
    """Decks that share a design or a color sit in pairs."""
    return (deck ^ 1) % decks


def record_survey(record: Record, scene: Scene, moment: Moment, survey: FoundSpread) -> None:
    spread, players = _spread(scene, moment), scene.vantage.venue.players
    matches = _matched(spread, [c for c in survey.cards if c.trouble is not Trouble.COVERED], scene)
    names: dict[int, Counter[str | None]] = defaultdict(Counter)
    for card, i, paired in matches:
        if paired and card.face_down:
            names[spread.numbers[i] // len(DECK)][card.deck] += 1
    owners = {deck: votes.most_common(1)[0][0] for deck, votes in names.items()}
    for deck, name in owners.items():
        owner = ITS_PLAYER if name == players[deck] else ANOTHER if name else NOBODY
        record.chose(OWNER, [s[deck] for s in spread.seats(len(players))], owner)
    found = np.zeros((2, len(spread.numbers)), int)
    for card, i, paired in matches:
        found[int(not paired), i], name = 1, owners.get(spread.numbers[i] // len(DECK))
        if name or not card.face_down:
            own, offset = card.decks.get(name or "", 0.0), complex(*card.middle) - spread.middles[i]
            rival = max((p for other, p in card.decks.items() if other != name), default=0.0)
            row = own, rival, card.chance, card.face_down, TROUBLES.index(card.trouble)
            error, groups = CARD if paired else STRAY_CARD, spread.groups(np.array(i))
            merit = card.chance * (own if card.face_down else 1)
            record.erred(
                error, spread.situations[:, i], groups, merit, *row, offset.real, offset.imag
            )
    record.chose(FOUND, spread.situations, found[0])
    record.chose(CARD_STRAYS, spread.situations, found[1])


def _matched(
    spread: _Spread, cards: list[SpreadCard], scene: Scene
) -> list[tuple[SpreadCard, int, bool]]:
    """Each card in the zones, the true one nearest to it, and whether it is that one."""
    middles = np.array([complex(*card.middle) for card in cards], complex)
    away = abs(middles[:, None] - spread.middles)
    costs = away + PAIRED_CARD_MM * np.reshape([not card.counted for card in cards], (-1, 1))
    best = best_pairs(3 * PAIRED_CARD_MM - costs)
    pairs = {j: i for j, i in best.items() if away[j, i] < 2 * PAIRED_CARD_MM}
    near = (away < CARD_DIAGONAL_MM).any(1) & (scene.zones.take(scene.grid.cells(middles)) > 0)
    return [
        (card, pairs.get(j, int(away[j].argmin())), j in pairs)
        for j, card in enumerate(cards)
        if near[j]
    ]
