"""Real photos as scenes. Their authors give names and upright boxes; our models add the corners."""

from dataclasses import replace

import cv2
import numpy as np

from referee.capture.photos import jpeg_of, read_photo
from referee.game.cards import DECK
from referee.lab.simulation.labels import NOT_A_CARD, Index, Label, Scene
from referee.lab.training.photos import BoxedPhoto
from referee.table import geometry
from referee.table.geometry import rectangle
from referee.vision.cards.any_photo import boxes_at_size, find_at_size

REAL_CARD_PX = 110
LEAST_AGREEMENT = 0.8


def real_scene(photo: BoxedPhoto) -> Scene | None:
    if not photo.boxes:
        return None
    picture = read_photo(photo.path)
    frame = np.array(picture.shape[1::-1])
    given = [(card, rectangle(*box)) for card, box in photo.boxes]
    card_px = float(np.median([geometry.area(box) for _, box in given])) ** 0.5
    labels = []
    for found in find_at_size(picture, card_px, thorough=True):
        extent = rectangle(*found.corners.min(0).clip(0), *np.minimum(found.corners.max(0), frame))
        card, box = max(given, key=lambda pair: geometry.overlap(pair[1], extent))
        disputed = found.card not in (None, card) and found.confidence > 0.9
        if found.top and geometry.overlap(box, extent) > LEAST_AGREEMENT and not disputed:
            outline = found.corners
            labels.append(Label(DECK.index(card), outline, outline, 0, 0, Index.of(card), (1, 1)))
    if not labels:
        return None
    complete = len(labels) == len(given)
    zoom = REAL_CARD_PX / float(np.median([geometry.sides(label.corners)[1] for label in labels]))
    labels += [
        Label(NOT_A_CARD, stray.corners, None, 0, 0)
        for stray in boxes_at_size(picture, card_px)
        if stray.face_down and not any(geometry.shared_area(stray.corners, b) for _, b in given)
    ]
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    scaled = []
    for label in labels:
        corners = (label.corners + 0.5) * zoom - 0.5
        showing = None if label.showing is None else corners
        scaled.append(replace(label, corners=corners, showing=showing))
    return Scene(jpeg_of(small, 95), REAL_CARD_PX, scaled, complete, exact=False)
