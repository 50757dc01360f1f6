"""Generated photos of untidy tables, in unseen decks, read as `referee read` does."""

import numpy as np

from referee.game.cards import DECK
from referee.lab.evaluation.compare import Tallies
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.labels import A_BACK
from referee.lab.simulation.scenes import SCENE_PX, SceneMaker
from referee.table.geometry import overlap
from referee.vision.cards.any_photo import find_cards

# A card between the two, under a hand or cut by the picture's edge is neither asked for nor wrong.
SURELY_TOP, SURELY_COVERED = 0.05, 0.2
CONFIDENCE_BANDS = (0.99, 0.9, 0.0)


def judge_faces(seed: int) -> Tallies:
    scene = SceneMaker(np.random.default_rng([seed, 5]), Library(), 1).scene()
    seen = [card for card in find_cards(scene.picture()) if card.top and card.card]
    faces = [
        label for label in scene.labels if label.what < A_BACK and label.covered < SURELY_COVERED
    ]
    tallies, read = Tallies(), []
    for card in seen:
        same = [
            f for f in faces if DECK[f.what] == card.card and overlap(f.corners, card.corners) > 0.5
        ]
        read += [id(face) for face in same]
        band = next(least for least in CONFIDENCE_BANDS if card.confidence >= least)
        tallies.counts.update({"wrong": int(not same), f"named_from_{band}": 1})
        tallies.check(
            f"right_from_{band}",
            bool(same),
            f"scene {seed}: wrong {card.card} at {card.confidence:.2f}",
        )
    for face in faces:
        in_picture = face.corners.min() > 0 and face.corners.max() < SCENE_PX
        if face.covered < SURELY_TOP and face.hidden < SURELY_TOP and in_picture:
            tallies.counts["cards"] += 1
            tallies.check("right", id(face) in read, f"scene {seed}: missed {DECK[face.what]}")
    return tallies
