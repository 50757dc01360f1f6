"""Photos from a hand-held camera as each player's counts. A row in two photos counts once."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from referee.game.events import Spread, Tally
from referee.table.observations import FoundRows, SpreadCard
from referee.tracking.count import WIDER

Row: TypeAlias = tuple[SpreadCard, ...]

SAME_STEP_MM = 4.0  # from one card to the next, as two photos measure it
CARDS_A_SLIP = 7  # two counts of one row may differ once in this many cards
TELLING_ROW = 8  # shorter rows can be alike by chance
SAME_PHOTO = 0.7  # of its cards


def unrepeated(photo: FoundRows, earlier: Iterable[FoundRows]) -> FoundRows:
    """Only the rows that no earlier photo shows."""
    seen = [row for other in earlier for row in other.rows]
    again = [row for row in photo.rows if any(_is_same_row(row, other) for other in seen)]
    if sum(map(len, again)) > SAME_PHOTO * len(photo.cards):
        return replace(photo, rows=(), faint=())
    again = [row for row in again if len(row) >= TELLING_ROW]
    return replace(photo, rows=tuple(row for row in photo.rows if row not in again))


def _is_same_row(one: Row, other: Row) -> bool:
    """By the longest run of cards, in order, that have the same decks and the same steps."""
    slips = len(one) // CARDS_A_SLIP
    if abs(len(one) - len(other)) > slips:
        return False
    alike = [0] * (len(other) + 1)
    for deck, step in _steps(one):
        before = alike[:]
        for place, (its_deck, its_step) in enumerate(_steps(other)):
            same = deck == its_deck and abs(step - its_step) < SAME_STEP_MM
            alike[place + 1] = max(before[place] + same, before[place + 1], alike[place])
    return alike[-1] >= max(len(one), len(other)) - 2 * slips


def _steps(row: Row) -> list[tuple[str | None, float]]:
    steps = [math.dist(a.middle, b.middle) for a, b in itertools.pairwise(row)]
    return [(card.deck, step) for card, step in zip(row, [*steps, 0.0], strict=True)]


def each_once(photos: Sequence[FoundRows]) -> list[FoundRows]:
    return [unrepeated(photo, photos[:index]) for index, photo in enumerate(photos)]


def count_rows(
    players: Sequence[str],
    center: Sequence[FoundRows],
    nertz: Sequence[FoundRows],
    left: Mapping[str, int],
) -> Spread:
    """`left` are the Nertz piles that people counted. No row may be in two of the photos."""
    played, piles = (Counter(c.deck for p in photos for c in p.cards) for photos in (center, nertz))
    tallies = [
        Tally(
            player,
            played[player],
            left.get(player, piles[player]),
            next(_doubts(player, center, "the center"), None),
            None if player in left else next(_doubts(player, nertz, "the Nertz piles"), None),
        )
        for player in players
    ]
    unknown = sum(c.face_down and not c.deck for photo in center for c in photo.cards)
    return Spread(0, tuple(tallies), unknown)


def _doubts(player: str, photos: Sequence[FoundRows], what: str) -> Iterator[str]:
    for number, photo in enumerate(photos, 1):
        named = f"photo {number} of {what}" if photos[1:] else f"the photo of {what}"
        for pair in photo.alike:
            if player in pair:
                yield f"the backs of {' and '.join(pair)} look alike; count them by hand"
        # A face comes first, since it also makes the backs beside it hard to count.
        for card in sorted(photo.cards, key=lambda card: card.face_down):
            place = f"{_where(card, photo)} in {named}"
            if not card.face_down:
                yield f"a card lies face up in {place}; turn it over"
            elif card.deck is None:
                yield f"a back in {place} matches no deck"
            elif (card.doubtful or card.rival) and player in (card.deck, card.rival):
                yield f"the backs are hard to count in {place}; {WIDER}"
        for card in photo.faint:
            if card.deck in (player, None):
                yield f"a back may have been missed in {_where(card, photo)} in {named}; {WIDER}"


def _where(card: SpreadCard, photo: FoundRows) -> str:
    """Rows are numbered as they are read: from the top down, or from the left if they run down."""
    if not photo.rows[1:]:
        return "the row"
    across = sum(abs(row[0].middle[0] - row[-1].middle[0]) for row in photo.rows)
    down = sum(abs(row[0].middle[1] - row[-1].middle[1]) for row in photo.rows)
    axis, start = (1, "top") if across >= down else (0, "left")
    rows = sorted(photo.rows, key=lambda row: row[len(row) // 2].middle[axis])
    return f"row {rows.index(photo.row_of(card)) + 1} from the {start}"
