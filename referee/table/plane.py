"""The table's plane, fitted to the outlines of cards that lie on it."""

from collections.abc import Sequence

import numpy as np

from referee.table.geometry import (
    BRIDGE_WIDTH_MM,
    CARD_LENGTH_MM,
    POKER_WIDTH_MM,
    USUAL_WIDTH_MM,
    Matrix,
    Points,
    project,
    scaling,
    sides,
)

OUTLIER_MM = 1.5
TYPICAL_FOCAL = 1.8  # in half picture widths: a field of view of about 60 degrees
PRIORS = (0.25, 0.25, 0.4, 0.006, 0.01, 1.5)  # the likely size of each guess after the first


def fit_plane(
    cards: Sequence[Points], size: tuple[int, int], edges: Sequence[tuple[Points, bool]] = ()
) -> Matrix:
    """The map from pixels to millimetres under which all the cards are the same rectangle.

    Each card is four corners, clockwise from a short edge. One card fixes only the scale, so
    weak priors keep the rest near a camera that looks straight down. `edges` are of cards that are
    partly covered: the two ends of each, and whether it is a long one.
    """
    from scipy.optimize import least_squares

    quads = np.reshape(cards, (-1, 4, 2))
    ends = np.reshape([points for points, _ in edges], (-1, 2, 2))
    long = np.array([sideways for _, sideways in edges], bool)
    spans = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
    spans *= np.where(long, 1, CARD_LENGTH_MM / USUAL_WIDTH_MM)
    reach = max(size) / 2
    centered = scaling(1 / reach, -size[0] / 2 / reach, -size[1] / 2 / reach)
    scale = reach * CARD_LENGTH_MM / float(np.median([*(sides(quad)[1] for quad in quads), *spans]))

    def plane(guess: Points) -> Matrix:
        zoom, lean_x, lean_y, focal, stretch, shear, _ = guess
        lean = np.array([lean_x, lean_y])
        focal_squared = (TYPICAL_FOCAL * np.exp(focal)) ** 2
        # A tilted camera foreshortens the table along the same line on which it recedes.
        lengthening = focal_squared / (1 + np.sqrt(1 + focal_squared * lean @ lean))
        flat = (
            np.eye(2) + lengthening * np.outer(lean, lean) + [[stretch, shear], [shear, -stretch]]
        )
        matrix = np.block([[flat * scale * np.exp(zoom), np.zeros((2, 1))], [lean, 1]])
        return np.asarray(matrix @ centered)

    def errors_mm(guess: Points, width_mm: float) -> Points:
        flat = project(plane(guess), quads)
        edges = np.linalg.norm(np.roll(flat, -1, 1) - flat, axis=2)
        diagonals = np.linalg.norm(flat[:, :2] - flat[:, 2:], axis=2)
        lengths = edges[:, 1::2] - CARD_LENGTH_MM
        widths = edges[:, ::2].mean(1) / (width_mm + guess[-1] * (not len(ends))) - 1
        tapers = edges[:, 0] - edges[:, 2]
        skews = diagonals[:, 0] - diagonals[:, 1]
        alone = np.linalg.norm(np.diff(project(plane(guess), ends), axis=1)[:, 0], axis=1)
        alone = CARD_LENGTH_MM * np.log(alone / np.where(long, CARD_LENGTH_MM, width_mm))
        # Widths count for little, since bridge and poker decks may share a table. But in a row
        # of cards side by side, nothing else tells how far it is foreshortened.
        width_weight = 50 if len(ends) else 15
        return np.concatenate(
            [
                lengths.ravel(),
                width_weight * widths,
                tapers / 2,
                skews / 2,
                alone / 4,
                guess[1:] / PRIORS,
            ]
        )

    fits = [
        least_squares(errors_mm, np.zeros(7), loss="soft_l1", f_scale=OUTLIER_MM, args=(width_mm,))
        for width_mm in (POKER_WIDTH_MM, BRIDGE_WIDTH_MM)[
            : 1 + bool(len(quads))
        ]  # poker is commoner
    ]
    return plane(min(fits, key=lambda fit: fit.cost).x)
