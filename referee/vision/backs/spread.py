"""Every card in the center and the Nertz zones of a table at rest."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import cv2
import numpy as np

from referee.table.geometry import (
    CARD_LENGTH_MM,
    Image,
    Point,
    Points,
    depth_inside,
    project,
    rectangle,
)
from referee.table.observations import FoundSpread, SpreadCard, Trouble
from referee.vision.backs.courses import trace_table
from referee.vision.backs.designs import Back
from referee.vision.backs.naming import named
from referee.vision.backs.owners import owners_of
from referee.vision.backs.rows import ReadRow, read_rows
from referee.vision.cards.on_table import boxes_in, cards_of
from referee.vision.scene.overhead import Grid
from referee.vision.scene.view import View

SURVEY_MARGIN_MM = 70
BESIDE_MM = 10  # a row that comes no nearer to a zone is some other pile
WIDEST_ROW_MM = 1.25 * CARD_LENGTH_MM
FEW_FINGERS_MM2 = 1500


def survey(
    picture: Image,
    view: View,
    backs: Sequence[Back],
    hidden: Sequence[Points] = (),
    seen_at: Mapping[str, Sequence[Points]] | None = None,
) -> FoundSpread:
    """`hidden` are the outlines of arms, in millimetres. Backs that are lacking are learned.

    `seen_at` has the looks of the backs that were seen at each seat.
    """
    table = view.table
    zones = [table.center, *(seat.nertz for seat in table.seats)]

    def is_near(point: Point | Points) -> bool:
        return any(depth_inside(zone, point) > -SURVEY_MARGIN_MM for zone in zones)

    lacking = [name for name in table.players if all(back.deck != name for back in backs)]
    stocks = [seat.area for seat in table.seats]  # any pile there may prove to be the Nertz pile
    regions = [rectangle(*z.min(0) - SURVEY_MARGIN_MM, *z.max(0) + SURVEY_MARGIN_MM) for z in zones]
    boxes = [
        box
        for zone, region in zip(zones, regions, strict=True)
        for box in boxes_in(view, picture, region)
        if is_near(box.corners.mean(0))
        if zone is max(zones, key=partial(depth_inside, point=box.corners.mean(0)))
    ]
    arms = [
        SpreadCard(place, True, trouble=Trouble.COVERED) for place in _hidden_places(zones, hidden)
    ]
    # Most tables at rest are only a pause in play, and show no back worth a closer look.
    if not any(box.face_down for box in boxes):
        faces = (SpreadCard(card.middle, False) for card in cards_of(view, picture, boxes))
        return FoundSpread((*faces, *arms))
    tracing = trace_table(picture, view, np.vstack(regions + stocks))
    courses = [
        course
        for course in tracing.courses
        for places in [project(view.to_table, course.middles)]
        if any(
            depth_inside(zone, place) > -BESIDE_MM for zone in zones + stocks for place in places
        )
    ]
    rows = [row for row in read_rows(picture, tracing, courses) if _is_card_sized(row, view)]
    rows, designs = named(picture, rows, backs, len(table.seats) if lacking else 0)
    cards = [_on_the_table(lying.card, view) for row in rows for lying in row.cards]
    # The finder is a second witness, for a row so plain and so straight that it passes for a mat.
    read = [project(view.to_table, c.corners) for row in rows for c in row.cards if c.card.counted]
    for box in (box for box in boxes if box.face_down and box.score > 0.5):
        x, y = box.corners.mean(0).tolist()
        if all(depth_inside(outline, (x, y)) < -CARD_LENGTH_MM / 2 for outline in read):
            cards.append(SpreadCard((x, y), True, chance=box.score, trouble=Trouble.UNREAD))
    owners = {back.deck: {back.deck: 1.0} for back in backs} | owners_of(
        cards, designs, table, lacking, seen_at or {}
    )
    return FoundSpread((*(card.shared(owners) for card in cards), *arms))


def _is_card_sized(row: ReadRow, view: View) -> bool:
    """The networks know no scale, so the rim of a table can pass for a row of huge cards."""
    edges = [project(view.to_table, c.corners[:2]) for c in row.cards if c.card.trouble.shows]
    return not edges or bool(np.median([math.dist(*edge) for edge in edges]) < WIDEST_ROW_MM)


def _on_the_table(card: SpreadCard, view: View) -> SpreadCard:
    x, y = project(view.to_table, card.middle).tolist()
    return SpreadCard((x, y), card.face_down, card.decks, card.chance, card.trouble)


def _hidden_places(zones: Sequence[Points], hidden: Sequence[Points]) -> Iterator[Point]:
    grid = Grid.around(np.vstack(zones), SURVEY_MARGIN_MM, 1.0)
    covered = grid.mask(*hidden)
    for zone in zones:
        rows, columns = np.nonzero(covered & cv2.erode(grid.mask(zone), np.ones((31, 31))))
        if len(rows) > FEW_FINGERS_MM2:
            x, y = project(grid.to_table, (np.median(columns), np.median(rows)))
            yield float(x), float(y)
