"""Every card in the center and the Nertz zones of a table at rest."""

from collections.abc import Iterator, Sequence
from functools import partial

import cv2
import numpy as np

from referee.table.geometry import Image, Point, Points, depth_inside, project, rectangle
from referee.table.observations import FoundCard, FoundSpread, SpreadCard
from referee.vision.backs.designs import Back, alike
from referee.vision.backs.face_up import overlooked_faces
from referee.vision.backs.owners import owners_of
from referee.vision.backs.rows import find_rows
from referee.vision.backs.sorting import sorted_out
from referee.vision.cards.on_table import boxes_in, cards_of
from referee.vision.scene.overhead import Grid
from referee.vision.scene.view import View

ZONE_MARGIN_MM = 70
FEW_FINGERS_MM2 = 1500


def survey(
    picture: Image, view: View, backs: Sequence[Back], hidden: Sequence[Points] = ()
) -> FoundSpread:
    """`hidden` are the outlines of arms, in millimetres. Backs that are lacking are learned."""
    table = view.table
    zones = [table.center, *(seat.nertz for seat in table.seats)]

    def is_near(point: Point | Points) -> bool:
        return any(depth_inside(zone, point) > -ZONE_MARGIN_MM for zone in zones)

    lacking = [name for name in table.players if all(back.deck != name for back in backs)]
    stocks = [seat.area for seat in table.seats if seat.name in lacking]
    regions = [rectangle(*z.min(0) - ZONE_MARGIN_MM, *z.max(0) + ZONE_MARGIN_MM) for z in zones]
    boxes = [
        box
        for zone, region in zip(zones, regions, strict=True)
        for box in boxes_in(view, picture, region)
        if is_near(box.corners.mean(0))
        if zone is max(zones, key=partial(depth_inside, point=box.corners.mean(0)))
    ]
    # Most tables at rest are only a pause in play, and show no back worth a closer look.
    if not any(box.face_down for box in boxes):
        return FoundSpread(
            _faces(cards_of(view, picture, boxes)), tuple(_hidden_places(zones, hidden))
        )
    rows = find_rows(picture, view, regions + stocks, boxes)
    decks = sorted_out(picture, view, rows, backs, len(table.seats) if lacking else 0)
    learned, guessed = owners_of(decks, table, lacking)
    owners = {name: name for name in table.players} | learned

    def owned(cards: Sequence[SpreadCard]) -> Iterator[SpreadCard]:
        for card in cards:
            deck, rival = (owners.get(design or "") for design in (card.deck, card.rival))
            if is_near(card.middle):
                doubtful = card.doubtful or card.deck in guessed
                yield SpreadCard(
                    card.middle, True, deck, doubtful, rival if rival != deck else None
                )

    overlooked = (face.card for face in overlooked_faces(picture, view, decks.rows))
    return FoundSpread(
        (
            *_faces(decks.rows.faces),
            *(card for card in overlooked if table.in_center(card.middle)),
            *owned(list(decks.cards.values())),
        ),
        tuple(_hidden_places(zones, hidden)),
        alike=tuple(alike(backs)),
        faint=tuple(owned(decks.faint)),
    )


def _faces(cards: Sequence[FoundCard]) -> tuple[SpreadCard, ...]:
    return tuple(SpreadCard(card.middle, False, None) for card in cards)


def _hidden_places(zones: Sequence[Points], hidden: Sequence[Points]) -> Iterator[Point]:
    grid = Grid.around(np.vstack(zones), ZONE_MARGIN_MM, 1.0)
    covered = grid.mask(*hidden)
    for zone in zones:
        rows, columns = np.nonzero(covered & cv2.erode(grid.mask(zone), np.ones((31, 31))))
        if len(rows) > FEW_FINGERS_MM2:
            x, y = project(grid.to_table, (np.median(columns), np.median(rows)))
            yield float(x), float(y)
