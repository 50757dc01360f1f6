"""An enrolled back laid over the picture, placed by the one edge of it that shows.

Everything here is in a flattened picture at a pixel a millimetre.
"""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.table.geometry import Image, Matrix, Points, Pose, project, rectangle, scaling
from referee.vision.backs.designs import Back, misfit_under_glare

BAND_MM = 11  # the depth matched along an edge, after the outermost millimetre
SLACK_MM = (4, 6)  # along the edge, and across it
SPILL_MM = 2  # blur and shadow reach this far from a card's edge
CLOSE_FIT = 0.1
LONGEST_STEP = np.array([1.5, 1.5, 0.03, 0.015, 0.015])
PATTERNED_VARIANCE = 400
LEAST_BORDER = 60  # levels, between a back's rim and its inside
PLAIN_SHARE = 0.85
TURNS = np.radians([-2.5, 0, 2.5])
BAND_LENGTH_MM = {False: 52, True: 82}  # along an end, and along a side


@dataclass(frozen=True, eq=False)
class Pattern:
    """A back turned so that the edge which shows is at the top."""

    deck: str
    picture: Image
    sideways: bool

    @cached_property
    def repeats(self) -> bool:
        """Whether its edge looks like its inside, so that a match is no proof of an edge."""
        band = self.picture[2 : 2 + BAND_MM]
        unlike = min(((band - self.picture[d : d + BAND_MM]) ** 2).mean() for d in range(8, 40))
        return bool(unlike < 0.6 * band.var((0, 1)).mean() + 30)

    @cached_property
    def seamless(self) -> bool:
        """Where two such cards overlap, only a hairline shadow tells that they are two."""
        rim, inner = (self.picture[rows, 4:-4].mean((0, 1)) for rows in (np.s_[:2], np.s_[5:20]))
        return self.repeats and bool(np.linalg.norm(rim - inner) < LEAST_BORDER)


def is_seamless(back: Back) -> bool:
    return any(Pattern(back.deck, np.rot90(back.picture, n), bool(n)).seamless for n in (0, 1))


class Placement:
    """One pattern at one pose, compared with whatever part of the picture shows it."""

    def __init__(self, pattern: Pattern, edge: Pose, flat: Image) -> None:
        self.pattern, self.edge, self._flat = pattern, edge, flat
        self._stretch = np.ones(2)  # no plane and no lens is quite true
        self.depth, self.length = pattern.picture.shape[:2]

    @property
    def to_flat(self) -> Matrix:
        return np.asarray(
            self.edge.matrix @ np.diag([*self._stretch, 1]) @ scaling(1, (1 - self.length) / 2, 0.5)
        )

    def sample(self, picture: Image, method: int = cv2.INTER_LINEAR) -> Image:
        size = self.length, self.depth
        return cv2.warpAffine(picture, self.to_flat[:2], size, flags=method | cv2.WARP_INVERSE_MAP)

    def align(self, weights: Image) -> None:
        """A few Gauss-Newton steps on shift, turn and stretch, over the pixels that have weight."""
        rows, columns = np.nonzero(weights[::2, ::2])
        if len(rows) < 40 or not self.patterned(weights):
            return
        rows, columns = 2 * rows, 2 * columns
        picture = self.pattern.picture
        wanted = picture[rows, columns]
        wanted = (wanted - wanted.mean(0)).ravel()
        down, right = (cv2.Sobel(picture, -1, 1 - y, y, scale=1 / 8)[rows, columns] for y in (1, 0))
        x, y = columns[:, None] + (1 - self.length) / 2, rows[:, None] + 0.5
        slopes = np.stack([right, down, down * x - right * y, right * x, down * y], 2).reshape(
            -1, 5
        )
        damping = len(rows) * 3 * np.diag([1, 1, 600, 3000, 6000])
        solver = np.linalg.solve(slopes.T @ slopes + damping, slopes.T)
        for _ in range(3):
            seen = self.sample(self._flat)[rows, columns]
            seen = (seen - seen.mean(0)).ravel()
            gain = np.clip(seen @ wanted / (wanted @ wanted + 1), 0.5, 1.6)
            step = (solver @ (wanted - seen / gain)).clip(-LONGEST_STEP, LONGEST_STEP)
            self.edge = self.edge.moved(*step[:3].tolist())
            self._stretch = self._stretch + step[3:]
        # Plain and repeating patterns fit as well a little to one side, but for their ends.
        fit = self.misfit(weights)
        for nudge in ((2, 0), (-2, 0), (0, 1.5), (0, -1.5)):
            while fit > CLOSE_FIT:
                before, self.edge = self.edge, self.edge.moved(*nudge)
                if (moved := self.misfit(weights)) > fit - 0.03:
                    self.edge = before
                    break
                fit = moved

    def misfit(self, weights: Image) -> float:
        seen, wanted = self.sample(self._flat), self.pattern.picture
        if weights.any() and not self.patterned(weights):
            # Against a plain back, a sliver of the next card would outweigh all the rest.
            inside = weights.view(bool)
            off = np.abs(seen - np.median(seen[inside][::7], 0)).sum(2)
            weights = (inside & (off <= np.quantile(off[inside][::3], PLAIN_SHARE))).view(np.uint8)
        seen_mean, seen_spread = cv2.meanStdDev(seen, mask=weights)
        mean, spread = cv2.meanStdDev(wanted, mask=weights)
        shared = sum(cv2.mean(seen * wanted, weights)) - (seen_mean * mean).sum()
        variances = (seen_spread**2).sum(), (spread**2).sum()
        return float(
            misfit_under_glare(seen_mean[:, 0], variances[0], mean[:, 0], variances[1], shared)
        )

    def patterned(self, weights: Image) -> bool:
        spread = cv2.meanStdDev(self.pattern.picture, mask=weights)[1]
        return bool((spread**2).sum() > PATTERNED_VARIANCE)

    def light(self, weights: Image) -> Points:
        """The picture's colors over the pattern's."""
        seen, enrolled = (
            np.array(cv2.mean(p, weights)[:3]) + 8
            for p in (self.sample(self._flat), self.pattern.picture)
        )
        return np.asarray(seen / enrolled)

    @property
    def band(self) -> Points:
        """The outline of the strip that it is placed by."""
        return project(self.to_flat, rectangle(0, SPILL_MM, self.length, BAND_MM))

    @property
    def has_pattern(self) -> bool:
        return self.patterned(self.showing(BAND_MM, ()))

    @cached_property
    def band_misfit(self) -> float:
        return self.misfit(self.showing(BAND_MM, ()))

    def misfit_at(self, outline: Points) -> float:
        """Further in than the band that placed it, where a slight turn has come to matter."""
        mask = np.zeros((self.depth, self.length), np.uint8)
        corners = project(np.linalg.inv(self.to_flat), outline)
        cv2.fillConvexPoly(mask, corners.round().astype(np.int32), (1,))
        mask &= self.showing(self.depth - SPILL_MM, ())
        if not mask.any():
            return math.inf
        if (fit := self.misfit(mask)) < CLOSE_FIT:
            return fit
        nudged = copy.copy(self)
        nudged.align(mask | self.showing(BAND_MM, ()))
        return min(fit, nudged.misfit(mask))

    def showing(self, depth_mm: float, under: Sequence[Points]) -> Image:
        """A mask of the card to this depth, but for its rim and for the outlines that lie on it."""
        mask: Image = np.ones((self.depth, self.length), np.uint8)
        for outline in under:
            corners = project(np.linalg.inv(self.to_flat), outline)
            cv2.fillConvexPoly(mask, corners.round().astype(np.int32), (0,))
        mask = cv2.erode(mask, np.ones((2 * SPILL_MM + 1,) * 2, np.uint8))
        mask[:SPILL_MM] = mask[round(depth_mm) :] = mask[:, :SPILL_MM] = mask[:, -SPILL_MM:] = 0
        return mask


class EdgeMatcher:
    def __init__(self, flat: Image, backs: Sequence[Back]) -> None:
        self._flat = flat
        self._patterns: dict[bool, list[Pattern]] = {}
        self._bands: dict[bool, tuple[Image, Image]] = {}
        for sideways, length in BAND_LENGTH_MM.items():
            patterns = [
                Pattern(
                    back.deck,
                    np.ascontiguousarray(np.rot90(back.picture, turns + sideways)),
                    sideways,
                )
                for back in backs
                for turns in (0, 2)
            ]
            bands = np.array(
                [
                    p.picture[1 : 1 + BAND_MM, (p.picture.shape[1] - length) // 2 :][:, :length]
                    for p in patterns
                ]
            ).reshape(len(patterns), BAND_MM * length, 3)
            means = bands.mean(1)
            self._patterns[sideways] = patterns
            self._bands[sideways] = means, (bands - means[:, None]).reshape(len(patterns), -1)

    def match(self, edge: Pose, sideways: bool) -> list[tuple[float, Placement]]:
        """Each deck's best placement near `edge`, whose y axis points into the card."""
        length, count = BAND_LENGTH_MM[sideways], BAND_MM * BAND_LENGTH_MM[sideways]
        size = length + 2 * SLACK_MM[0], BAND_MM + 2 * SLACK_MM[1]
        corner = scaling(1, (1 - size[0]) / 2, 1.5 - SLACK_MM[1])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        patches = np.array(
            [
                cv2.warpAffine(
                    self._flat, (edge.moved(0, 0, turn).matrix @ corner)[:2], size, flags=flags
                )
                for turn in TURNS
            ]
        )
        windows = sliding_window_view(patches, (BAND_MM, length, 3), (1, 2, 3))[:, :, ::2, 0]
        shape = windows.shape[:3]
        seen = windows.reshape(-1, count * 3)
        means, bands = self._bands[sideways]
        channels = np.tile(np.eye(3, dtype=np.float32), count)
        products = seen @ np.vstack([channels, bands]).T / count
        seen_mean, shared = products[:, :3], products[:, 3:]
        variance = np.einsum("ij,ij->i", seen, seen) / count - (seen_mean**2).sum(1)
        misfits = misfit_under_glare(
            seen_mean[:, None], variance[:, None], means, (bands**2).sum(1) / count, shared
        )
        turn, down, right = np.unravel_index(np.arange(len(seen)), shape)
        steps = np.c_[2 * right - SLACK_MM[0], down - SLACK_MM[1], TURNS[turn]]
        misfits += (steps**2 @ (0.002, 0.003, 8))[:, None]
        best: dict[str, tuple[float, Placement]] = {}
        for column in misfits.min(0).argsort():
            row, pattern = misfits[:, column].argmin(), self._patterns[sideways][column]
            pose = edge.moved(0, 0, steps[row, 2]).moved(steps[row, 0], steps[row, 1])
            found = float(misfits[row, column]), Placement(pattern, pose, self._flat)
            best.setdefault(pattern.deck, found)
        return list(best.values())
