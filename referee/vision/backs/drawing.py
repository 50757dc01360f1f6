"""A counted photo, with a mark on each card."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.table.geometry import Image
from referee.vision.backs.handheld import HandheldPhoto
from referee.vision.cards.drawing import AMBER

MARK_MM = 7
WHITE, BLACK = (255, 255, 255), (25, 25, 25)


def draw_marks(photo: HandheldPhoto, players: Sequence[str]) -> Image:
    """Each has its player's number. One that is in doubt is amber, and one not counted is "?"."""
    drawn, found = photo.picture.copy(), photo.found
    for card in (*found.cards, *found.faint):
        x, y = np.multiply(photo.spot(card), drawn.shape[1::-1]).astype(int).tolist()
        radius = round(MARK_MM * photo.overhead.px_per_mm(np.array(card.middle)))
        counted = card.deck is not None and card not in found.faint
        sign = str(players.index(card.deck) + 1) if counted and card.deck else "?"
        sure = counted and not (card.doubtful or card.rival)
        cv2.circle(drawn, (x, y), radius, WHITE if sure else AMBER, -1, cv2.LINE_AA)
        corner, weight = (x - radius // 2, y + radius // 2), 1 + radius // 8
        font = cv2.FONT_HERSHEY_SIMPLEX
        cv2.putText(drawn, sign, corner, font, radius / 20, BLACK, weight, cv2.LINE_AA)
    return drawn
