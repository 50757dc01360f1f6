"""Photos from a hand-held camera as each player's counts. A row in two photos counts once."""

import itertools
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from referee.game.events import SURE, Spread, Tally
from referee.table.observations import Row, RowCard, SpreadCard, Trouble, runs_across
from referee.tracking.reckoning import Reckoning, advice, deck_reckoned, in_doubt
from referee.tracking.same_rows import same_chance

LEAST_ROW_DOUBT = 0.0003


@dataclass(frozen=True)
class PhotoRows:
    rows: Sequence[Row]
    nertz: bool = False  # it shows the Nertz piles, and not the center
    said: Mapping[int, bool] = field(
        default_factory=dict
    )  # by row: that it is no other's copy, or is left out
    checked: Collection[int] = ()  # rows that people say are right as they stand


@dataclass(frozen=True)
class CountedRow:
    cards: Row
    counts: bool = True
    also_in: int | None = None  # the photo in which it counts instead
    unsettled: Row = ()  # cards that it may have more or fewer of, going by another photo

    @property
    def possible(self) -> Row:
        return (*self.cards, *self.unsettled) if self.counts else self.unsettled


@dataclass(frozen=True)
class RowCount:
    spread: Spread
    photos: list[list[CountedRow]]
    doubted: list[SpreadCard]  # each player's worst first


def count_rows(
    players: Sequence[str],
    photos: Sequence[PhotoRows],
    left: Mapping[str, int],
    center: Mapping[str, int] | None = None,
) -> RowCount:
    """`left` and `center` are what people counted themselves."""
    rows = each_once(photos, len(players))
    cards: dict[bool, list[RowCard]] = {False: [], True: []}
    places: dict[int, str] = {}
    for number, photo in enumerate(photos):
        for index, row in enumerate(rows[number]):
            cards[photo.nertz] += row.possible
            places |= dict.fromkeys(map(id, row.possible), _place(photos, number, index))
    tallies, doubted = [], list[SpreadCard]()
    for player in players:
        parts = [
            Reckoning(told[player], 1.0)
            if player in told
            else deck_reckoned(cards[nertz], player, len(players))
            for nertz, told in ((False, center or {}), (True, left))
        ]
        doubts = in_doubt(*parts)
        doubted += itertools.chain(*doubts)
        words = [advice(worst[0], places[id(worst[0])]) if worst else None for worst in doubts]
        tallies.append(
            Tally(
                player,
                parts[0].count,
                parts[1].count,
                words[0],
                words[1],
                (),
                parts[0].chance,
                parts[1].chance,
            )
        )
    unknown = sum(card.counted and card.face_down and not card.deck for card in cards[False])
    return RowCount(Spread(0, tuple(tallies), unknown), rows, doubted)


def each_once(photos: Sequence[PhotoRows], decks: int) -> list[list[CountedRow]]:
    """Of a row's two copies the earlier counts, unless it is in doubt and the later is clearer."""
    rows = [
        [CountedRow(row, photo.said.get(index, True)) for index, row in enumerate(photo.rows)]
        for photo in photos
    ]
    spots = [(number, index) for number, photo in enumerate(rows) for index in range(len(photo))]
    pairs = [
        (same_chance(photos[a[0]].rows[a[1]], photos[b[0]].rows[b[1]], decks), a, b)
        for a, b in itertools.combinations(spots, 2)
        if a[0] != b[0] and not any(index in photos[number].said for number, index in (a, b))
    ]
    matched: set[tuple[tuple[int, int], int]] = set()
    for chance, *two in sorted(pairs, key=lambda pair: -pair[0]):
        # In one other photo, a row can be only once.
        claims = {(spot, other[0]) for spot, other in (two, two[::-1])}
        if (
            chance < LEAST_ROW_DOUBT
            or claims & matched
            or not all(rows[n][i].counts for n, i in two)
        ):
            continue
        matched |= claims
        two.sort(key=lambda spot: _preference(photos[spot[0]], spot[1]))
        (first, its), (second, index) = two
        kept, copy = rows[first][its], rows[second][index]
        doubt = min(chance, 1 - chance)
        if chance > 0.5:
            copy = replace(copy, counts=False, also_in=first)
            doubt = max(doubt, _disagreement(kept.cards, copy.cards))
            doubt = 0.5 if photos[first].nertz != photos[second].nertz else doubt
        if index not in photos[second].checked:
            ghost = replace(copy.cards[0], decks={}, chance=doubt, trouble=Trouble.REPEATED)
            copy = replace(copy, unsettled=(*copy.unsettled, ghost))
        rows[second][index] = copy
    return rows


def _preference(photo: PhotoRows, row: int) -> tuple[bool, float]:
    return photo.nertz, max(_risk(photo.rows[row]), 1 - SURE)


def _risk(row: Row) -> float:
    return sum(card.risk for card in row)


def _disagreement(kept: Row, copy: Row) -> float:
    """The chance that the copy which doesn't count is the right one, if they differ."""
    ours, theirs = (Counter(card.deck for card in row if card.counted) for row in (kept, copy))
    return 0.0 if ours == theirs else _risk(kept) / (_risk(kept) + _risk(copy) + LEAST_ROW_DOUBT)


def _place(photos: Sequence[PhotoRows], number: int, row: int) -> str:
    photo = photos[number]
    what = "the Nertz piles" if photo.nertz else "the center"
    alone = sum(other.nertz == photo.nertz for other in photos) == 1
    named = f"the photo of {what}" if alone else f"photo {number + 1}"
    if not photo.rows[1:]:
        return f"in {named}"
    return f"in row {row + 1} from the {'top' if runs_across(photo.rows) else 'left'} in {named}"
