"""Rows of backs sorted into decks, with what is in doubt about them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.table.geometry import Image, depth_inside
from referee.table.observations import FoundCard, SpreadCard
from referee.vision.backs.designs import Back
from referee.vision.backs.discovery import SAME_DESIGN, Design, discovered
from referee.vision.backs.edges import CLEAR
from referee.vision.backs.naming import GOOD_MISFIT, SURE_CARD, UNKNOWN_MISFIT, Matching, Strips
from referee.vision.backs.rows import Rows
from referee.vision.backs.spacing import filled_in, running_on
from referee.vision.backs.stacking import LyingBack
from referee.vision.backs.weighing import weighed
from referee.vision.scene.overhead import Overhead

ASKEW_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Sorted:
    rows: Rows
    cards: dict[LyingBack, SpreadCard]
    faint: tuple[SpreadCard, ...]
    designs: list[Design]  # that are new
    misfits: Sequence[float] = (0.0,)

    @property
    def askew(self) -> bool:
        """So many backs fit badly that the plane is wrong, and a card of any deck may be lost."""
        return bool(np.mean(np.greater(self.misfits, GOOD_MISFIT)) > ASKEW_SHARE)

    @property
    def muddle(self) -> float:
        """Near 0 if all is clear. At the wrong size, backs fit badly and top cards aren't whole."""
        doubts = sum(card.doubtful for card in self.cards.values()) + len(self.faint)
        tops = [back for back in self.rows.backs if not back.under]
        broken = sum(not back.whole for back in tops) / max(len(tops), 1)
        misfit = float(np.median(self.misfits))
        return misfit + (doubts / len(self.cards) if self.cards else math.inf) + broken / 4


def sorted_out(
    picture: Image, overhead: Overhead, rows: Rows, backs: Sequence[Back], expected: int = 0
) -> Sorted:
    """With more decks `expected` than there are `backs`, new designs are looked for."""
    if not rows.backs:
        return Sorted(rows, {}, (), [])
    strips, strangers = Strips(picture, overhead, rows.backs + rows.faint), rows.backs
    if backs:
        clear = [card for card in rows.backs if card.chance > CLEAR]
        matching = Matching(strips, backs).resized(clear).relit(clear)
        same = SAME_DESIGN if expected > len(backs) else UNKNOWN_MISFIT
        backs, strangers = matching.backs, [c for c in strangers if matching.named(c).misfit > same]
    strangers = list(filter(rows.is_seconded, strangers))
    if designs := discovered(strips, strangers) if expected else []:
        matching = Matching(strips, [*backs, *(design.back for design in designs)])
    elif not backs:
        rows = _without_clutter(rows, lambda card: False)
        unnamed = {card: SpreadCard(card.middle, True, None, True) for card in rows.backs}
        return Sorted(rows, unnamed, (), [])
    rows = _without_clutter(weighed(rows, matching), lambda card: bool(matching.named(card).deck))
    # Any change to the rows stacks their cards anew, so none may come after the cards are named.
    rows, roomy = filled_in(_without_misread_strips(rows, matching), matching)
    named = [matching.named(card) for card in rows.backs]
    cards = {back.card: back.observed(doubted=back.card in roomy) for back in named}
    faint = [back.observed() for back in map(matching.named, rows.faint) if back.deck]
    faint += running_on(rows, matching)
    for outline in rows.unexplained:
        x, y = outline.mean(0).tolist()
        if all(math.dist((x, y), card.middle) > 20 for card in faint):
            faint.append(SpreadCard((x, y), True, None, doubtful=True))
    misfits = [back.misfit for back in named] or [0.0]
    used = {card.deck for card in (*cards.values(), *faint)}
    return Sorted(rows, cards, tuple(faint), [d for d in designs if d.back.deck in used], misfits)


def _without_misread_strips(rows: Rows, matching: Matching) -> Rows:
    """The finder may take the strip of a pale back for the strip of a face."""

    def is_back(face: FoundCard) -> bool:
        beneath = (back for back in rows.backs if depth_inside(back.showing, face.middle) > 0)
        return not face.top and any(matching.shows_at(back, face.corners) for back in beneath)

    faces = [face for face in rows.faces if not is_back(face)]
    return rows if len(faces) == len(rows.faces) else replace(rows, faces=faces)


def _without_clutter(rows: Rows, has_deck: Callable[[LyingBack], bool]) -> Rows:
    def is_cards(row: list[LyingBack]) -> bool:
        lone_edge = not (row[1:] or row[0].under or row[0].whole) and row[0].chance < SURE_CARD
        return not lone_edge and any(rows.is_seconded(card) or has_deck(card) for card in row)

    kept = filter(is_cards, rows.in_order())
    cards = [*(card for row in kept for card in row), *rows.faint]
    if len(cards) == len(rows.backs + rows.faint):
        return rows
    return rows.with_edges([edge for card in cards for edge in card.edges])
