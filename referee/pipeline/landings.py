"""The cards that land in a video, looked for only while something has changed."""

import math
import statistics
from collections.abc import Iterable

import cv2
import numpy as np

from referee.capture.frames import Frame
from referee.table.geometry import Image, sides
from referee.tracking.landings import Landing, LandingWatch
from referee.vision.cards.any_photo import find_at_size, find_cards

LOOK_EVERY_S = 0.14
SEARCH_EVERY_S = 0.5  # while the size of a card is unknown, a look costs far more
THUMBNAIL_PX = (192, 144)
CHANGE_LEVELS = 30


def find_landings(frames: Iterable[Frame]) -> list[Landing]:
    watch = LandingWatch()
    card_px: float | None = None
    looked_at = -math.inf
    before: Image | None = None
    for frame in frames:
        if frame.t - looked_at < (LOOK_EVERY_S if card_px else SEARCH_EVERY_S):
            continue
        looked_at, thumbnail = frame.t, frame.shrunk(THUMBNAIL_PX)
        changed = (
            before is None or np.count_nonzero(cv2.absdiff(thumbnail, before) > CHANGE_LEVELS) > 6
        )
        if not (changed or watch.waiting):
            continue
        before = thumbnail
        cards = find_at_size(frame.picture, card_px) if card_px else find_cards(frame.picture)
        if lengths := [
            sides(card.corners)[1] for card in cards if card.top and card.confidence > 0.9
        ]:
            card_px = statistics.median(lengths)
        elif not watch.waiting:
            card_px = None
        watch.see(frame.t, cards)
    return sorted(watch.landings, key=lambda landing: landing.t)
