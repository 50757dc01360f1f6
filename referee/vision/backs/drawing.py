"""A counted photo, with a mark on each card."""

from collections.abc import Collection, Sequence

import cv2
import numpy as np

from referee.table.geometry import Image
from referee.table.observations import SpreadCard
from referee.vision.cards.drawing import AMBER

MARK_SHARE = 0.009  # of the picture's longer side
WHITE, BLACK = (255, 255, 255), (25, 25, 25)


def draw_marks(
    picture: Image,
    cards: Sequence[SpreadCard],
    doubted: Collection[SpreadCard],
    players: Sequence[str],
) -> Image:
    """Each has its player's number. One that is in doubt is amber, and one not counted is "?"."""
    drawn, radius = picture.copy(), round(MARK_SHARE * max(picture.shape))
    for card in sorted(cards, key=lambda card: card.counted):
        if card.counted or card in doubted:
            x, y = np.multiply(card.middle, drawn.shape[1::-1]).astype(int).tolist()
            y += 0 if card.counted else 2 * radius  # it may be under a card that has a mark
            sign = str(players.index(card.deck) + 1) if card.counted and card.deck else "?"
            cv2.circle(drawn, (x, y), radius, AMBER if card in doubted else WHITE, -1, cv2.LINE_AA)
            corner, weight = (x - radius // 2, y + radius // 2), 1 + radius // 8
            font = cv2.FONT_HERSHEY_SIMPLEX
            cv2.putText(drawn, sign, corner, font, radius / 20, BLACK, weight, cv2.LINE_AA)
    return drawn
