"""The table's plane, fitted to the outlines of cards that lie on it."""

from collections.abc import Sequence

import numpy as np

from referee.table.geometry import CARD_LENGTH_MM, Matrix, Points, project, scaling, sides

TYPICAL_WIDTH_MM = 61.0  # between bridge and poker size
OUTLIER_MM = 1.5


def fit_plane(cards: Sequence[Points], size: tuple[int, int]) -> Matrix:
    """The map from pixels to millimetres under which all the cards are the same rectangle.

    Each card is four corners, clockwise from a short edge. One card fixes only the scale, so
    weak priors keep the rest near a camera that looks straight down.
    """
    from scipy.optimize import least_squares  # noqa: PLC0415  (slow to import)

    quads = np.array(cards)
    reach = max(size) / 2
    centered = scaling(1 / reach, -size[0] / 2 / reach, -size[1] / 2 / reach)
    scale = reach * CARD_LENGTH_MM / float(np.median([sides(quad)[1] for quad in quads]))

    def plane(guess: Points) -> Matrix:
        zoom, stretch, shear, lean_x, lean_y, _ = guess
        x, y = scale * np.exp([zoom + stretch, zoom - stretch])
        matrix = np.array([[x, shear * scale, 0], [shear * scale, y, 0], [lean_x, lean_y, 1]])
        return np.asarray(matrix @ centered)

    def errors_mm(guess: Points) -> Points:
        flat = project(plane(guess), quads)
        edges = np.linalg.norm(np.roll(flat, -1, 1) - flat, axis=2)
        diagonals = np.linalg.norm(flat[:, :2] - flat[:, 2:], axis=2)
        width = TYPICAL_WIDTH_MM + guess[5]
        misfit = edges - (width, CARD_LENGTH_MM, width, CARD_LENGTH_MM)
        priors = guess[1:] * (6, 6, 4, 4, 0.3)
        return np.concatenate([misfit.ravel(), (diagonals[:, 0] - diagonals[:, 1]) / 2, priors])

    return plane(least_squares(errors_mm, np.zeros(6), loss="soft_l1", f_scale=OUTLIER_MM).x)
