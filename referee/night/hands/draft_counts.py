"""What a hand's photos come to now, with all that people have corrected and typed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from referee.game.events import Spread, Tally
from referee.game.names import listed
from referee.game.roster import Entrant, names
from referee.game.rules import HouseRules
from referee.game.scoring import Count, impossibility
from referee.storage.drafts import DraftRecord, DraftRow, Typed
from referee.table.observations import RowCard, SpreadCard
from referee.tracking.row_count import PhotoRows, RowCount, count_rows


def impossible(tally: Tally, rules: HouseRules) -> str | None:
    count = Count(tally.player, tally.center, tally.nertz_left, tally.kings or 0)
    return impossibility(count, rules)


@dataclass(frozen=True)
class DraftCount:
    record: DraftRecord
    roster: Sequence[Entrant]

    @property
    def players(self) -> tuple[str, ...]:
        return names(self.roster)

    @property
    def shows_center(self) -> bool:
        return any(not photo.nertz for photo in self.record.photos)

    def typed(self, player: str) -> Typed:
        return self.record.typed.get(player, Typed())

    @cached_property
    def owners(self) -> dict[int, str | None]:
        """As people said, or else as remembered. None is for a design that is no card's back."""
        said = self.record.owners.items()
        remembered = {entrant.deck: entrant.name for entrant in self.roster if entrant.deck}
        return {**remembered, **{d: name for d, name in said if name in (None, *self.players)}}

    @cached_property
    def designs(self) -> Counter[int]:
        """The backs in the photos, each with its number of cards."""
        return Counter(
            int(card.seen.deck)
            for photo in self.record.photos
            for row in photo.rows
            for card in row.cards
            if card.seen.counted
            and card.seen.deck
            and (card.players is None or None in card.players)
            if row.counts is not False
        )

    @property
    def unowned(self) -> list[int]:
        return [deck for deck in self.designs if deck not in self.owners]

    @property
    def decks(self) -> dict[str, int]:
        """Each player's from now on: the remembered one if it showed, or else the commonest."""
        shown = {entrant.deck for entrant in self.roster} & self.designs.keys()
        fewest_first = sorted(self.owners, key=lambda deck: (deck in shown, self.designs[deck]))
        return {player: deck for deck in fewest_first if (player := self.owners[deck])}

    def cards_of(self, row: DraftRow) -> Iterator[tuple[int, RowCard]]:
        """With players in place of decks. Each comes with the number of the card that was seen."""
        owners = {str(deck): {name: 1.0} for deck, name in self.owners.items() if name}
        for number, card in enumerate(row.cards):
            seen, said = card.seen, card.players
            clutter = sum(c for d, c in seen.decks.items() if self.owners.get(int(d), "") is None)
            owned = replace(seen.shared(owners), chance=seen.chance * max(0.0, 1 - clutter))
            if said is None and row.checked and not (seen.deck and int(seen.deck) in self.unowned):
                said = [owned.deck] if owned.counted and owned.deck else []
            if said is None:
                yield number, owned
            (first, last), parts = seen.span, len(said or ())
            for part, name in enumerate(said or ()):
                start, end = (first + (last - first) * n / parts for n in (part, part + 1))
                name = name or (owned.deck if row.checked else None)
                decks = owned.decks if name is None else {name: 1.0} if name in self.players else {}
                yield (
                    number,
                    RowCard(
                        seen.middle,
                        True,
                        decks,
                        span=(start, end),
                        lean=seen.lean,
                        shift=seen.shift,
                    ),
                )

    @cached_property
    def photos(self) -> list[PhotoRows]:
        return [
            PhotoRows(
                [tuple(card for _, card in self.cards_of(row)) for row in photo.rows],
                photo.nertz,
                {n: row.counts for n, row in enumerate(photo.rows) if row.counts is not None},
                {n for n, row in enumerate(photo.rows) if row.checked},
            )
            for photo in self.record.photos
        ]

    @cached_property
    def seen(self) -> Spread:
        """By the photos alone."""
        return count_rows(self.players, self.photos, {}).spread

    @cached_property
    def rows(self) -> RowCount:
        typed = {player: self.typed(player) for player in self.players}
        left = {name: t.nertz_left for name, t in typed.items() if t.nertz_left is not None}
        center = {name: t.center for name, t in typed.items() if t.center is not None}
        return count_rows(self.players, self.photos, left, center)

    @property
    def doubted(self) -> list[SpreadCard]:
        """While a back is nobody's, all its cards are in doubt, and only what is hidden is news."""
        return [card for card in self.rows.doubted if not (self.unowned and card.trouble.shows)]

    @cached_property
    def spread(self) -> Spread:
        """Someone who has no back here may have cards that were counted as anyone's."""
        marked = {tally.player for tally in self.seen.tallies if tally.center}
        backless = [
            player
            for player in self.players
            if player not in (*self.decks, *marked) and self.typed(player).center != 0
        ]

        def finished(tally: Tally) -> Tally:
            typed = self.typed(tally.player)
            if backless and typed.center is None and self.shows_center:
                whom = listed(backless)
                doubt = (
                    f"no back has been given to {whom}; choose one, or type 0 if none was played"
                )
                tally = replace(tally, center_doubt=doubt, center_chance=None)
            return replace(tally, kings=typed.kings or 0)

        return replace(self.rows.spread, tallies=tuple(map(finished, self.rows.spread.tallies)))

    def nertz_left(self, tally: Tally) -> int | None:
        """None while it is neither typed nor in a photo."""
        photographed = any(photo.nertz for photo in self.record.photos)
        return tally.nertz_left if photographed else self.typed(tally.player).nertz_left

    @property
    def emptied(self) -> list[str]:
        return [tally.player for tally in self.spread.tallies if self.nertz_left(tally) == 0]

    @property
    def caller(self) -> str | None:
        """Until people say, it is whoever alone has no Nertz cards left."""
        if self.record.caller in ("", *self.players):
            return self.record.caller or None
        return self.emptied[0] if len(self.emptied) == 1 else None

    def warnings(self, tally: Tally, rules: HouseRules) -> list[str]:
        """All that would make its score unsure, or stop the hand from being added."""
        if problem := impossible(tally, rules):
            return [problem]
        doubts = [doubt for doubt in (tally.center_doubt, tally.nertz_doubt) if doubt]
        unseen = tally.player in self.emptied and self.typed(tally.player).nertz_left is None
        if unseen and tally.player != self.caller:
            doubts.append("their Nertz pile is in no photo; type how many cards are left")
        return doubts
