"""How well the picture behind a cut matches the rims behind the clear edges of the same photo.

All cards of a deck are printed alike. So a true edge has twins, and a line in a pattern has none.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from referee.table.geometry import Points
from referee.vision import model_io
from referee.vision.backs.cuts import Cuts
from referee.vision.model_io import Shown

ACROSS = np.linspace(0.1, 0.9, 32)  # of an edge's length
DEPTHS_PX = np.arange(1.5, 13, 1.8)  # in the ribbon: about as far as the thinnest strips show
SHIFTS_PX = np.array([(x, y) for x in (0, -1.2, 1.2) for y in (0, -0.8, 0.8, -1.6, 1.6)])
SOFTENING_PX = 0.8
CLEAR_EDGE = 1.0  # a logit
OWN_CELLS = 5  # a rim this near is no twin, but the same one
NOISE = 0.001  # the variance of a logarithm of brightness


def twinning(ribbons: Sequence[Cuts]) -> Iterator[Points]:
    """For each cut, in logarithms: how much closer its two best twins are than a blank would be."""
    rims = [_rims(cuts) for cuts in ribbons]
    clear = [
        (cuts.answers[:, model_io.EDGE] > CLEAR_EDGE) & (cuts.behind.argmax(1) == Shown.BACK)
        for cuts in ribbons
    ]
    for number, (cuts, own) in enumerate(zip(ribbons, rims, strict=True)):
        known = np.vstack([each[which, 0] for each, which in zip(rims, clear, strict=True)])
        shared = (own.reshape(-1, own.shape[2]) @ known.T).reshape(*own.shape[:2], -1)
        misfits = ((own**2).sum(2)[..., None] + (known**2).sum(1) - 2 * shared).min(1) / own.shape[
            2
        ]
        first = sum(map(np.count_nonzero, clear[:number]))
        itself = np.abs(cuts.places[:, None] - cuts.places[clear[number]]) < OWN_CELLS
        misfits[:, first : first + itself.shape[1]][itself] = np.inf
        blank = own[:, 0].reshape(len(own), -1, 3).var(1).mean(1, keepdims=True)
        best = np.sort(np.c_[misfits, 2 * blank, 2 * blank], 1)[:, :2]
        yield np.log((blank + NOISE) / (best.clip(0) + NOISE))


def _rims(cuts: Cuts) -> Points:
    """For each cut, and each slight shift of it: a vector of what lies behind it."""
    ends = np.where(cuts.rightward[:, None, None], cuts.edges, cuts.edges[:, ::-1])
    lines = ends[:, :1] + (ends[:, 1:] - ends[:, :1]) * ACROSS[:, None]
    depths = np.where(cuts.rightward, 1, -1)[:, None, None] * DEPTHS_PX[:, None] * (1, 0)
    places = lines[:, None, None] + depths[:, None, :, None] + SHIFTS_PX[:, None, None]
    soft = cv2.GaussianBlur(cuts.ribbon.picture.astype(np.float32), (0, 0), SOFTENING_PX)
    x, y = np.moveaxis(places.astype(np.float32).reshape(len(ends), -1, 2), 2, 0)
    rims = cv2.remap(np.log(soft + 20), x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    rims = rims.reshape(len(ends), len(SHIFTS_PX), -1)
    return np.asarray(rims - rims.mean(2, keepdims=True))  # a shadow may lie on it
