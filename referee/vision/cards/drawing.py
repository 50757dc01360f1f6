"""Observations drawn on a picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from referee.table.geometry import Image, sides
from referee.table.observations import FoundCard
from referee.table.table_file import TableFile

GREEN, AMBER, BLUE = (90, 220, 60), (0, 180, 255), (255, 190, 80)


def draw_cards(picture: Image, cards: Iterable[FoundCard]) -> Image:
    """Green for a card that was read, amber if it wasn't, blue for a back; thin if covered."""
    drawn = picture.copy()
    for card in sorted(cards, key=lambda card: card.top):
        scale = max(0.4, sides(card.corners)[1] / 190)
        color = BLUE if card.face_down else GREEN if card.card else AMBER
        weight = max(1, round(scale * (3 if card.top else 1)))
        cv2.polylines(
            drawn, [card.corners.round().astype(np.int32)], True, color, weight, cv2.LINE_AA
        )
        if card.top or card.card:
            text = f"{card.name or '?'} {card.confidence:.0%}"
            (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, 1)
            x, y = round(card.middle[0] - width / 2), round(card.middle[1] + height / 2)
            cv2.rectangle(drawn, (x - 3, y - height - 3), (x + width + 3, y + 4), (25, 25, 25), -1)
            cv2.putText(drawn, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, color, 1, cv2.LINE_AA)
    return drawn


def draw_zones(picture: Image, table: TableFile) -> Image:
    """Amber for the center, blue for each seat, green for its Nertz zone."""
    drawn, scale = picture.copy(), max(picture.shape) / 1200
    zones = [(table.center, AMBER)]
    zones += [zone for s in table.seats for zone in ((s.area, BLUE), (s.nertz, GREEN))]
    for corners, color in zones:
        cv2.polylines(drawn, [np.array(corners, np.int32)], True, color, round(2 * scale) + 1)
    for seat in table.seats:
        x, y = np.mean(seat.area, 0).astype(int).tolist()
        cv2.putText(drawn, seat.name, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, BLUE, 2, cv2.LINE_AA)
    return drawn
