"""A ribbon as a sequence of stretches: table, backs, faces and cover, with a cut between each two.

Every way to cut the ribbon has odds, from the evidence for its edges and from how evenly it spaces
the cards. Forward-backward sums over all of them, and so gives the chance of each stretch.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit, log_softmax, logit

from referee.table.geometry import CARD_LENGTH_MM, USUAL_WIDTH_MM, Image, Points
from referee.vision import model_io
from referee.vision.backs.courses import Tracing
from referee.vision.backs.cuts import Cuts
from referee.vision.backs.ribbons import Course, ribbons_along
from referee.vision.backs.rims import twinning
from referee.vision.model_io import RIBBON_CELL, RIBBON_PX_A_WIDTH, Shown

SIGNS = (
    *(kind.name.lower() for kind in Shown),
    *("shown", "shown on average", "backs traced", "course traced", "glare"),
    *("edge seen", "edge unseen", "votes for", "votes against", "twin", "second twin"),
    *("wide strip", "narrow strip", "sliver", "long top card", "short top card", "valley"),
)
CARDS = [Shown.BACK, Shown.FACE]
CELLS_A_WIDTH = RIBBON_PX_A_WIDTH / RIBBON_CELL
NEIGHBOURS = 7  # of a strip, which tell how wide it is expected to be
STRIP_SPREAD, TOP_SPREAD = 0.3, 0.2  # in logarithms of their lengths
SLIVER_CELLS = 5


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that is known of one ribbon."""

    course: Course
    cuts: Cuts
    twins: Points
    traced: Points  # the tracer's answer at each cell
    photo_strips_mm: Points  # how wide the clear strips are, in all of the photo's rows

    @cached_property
    def full_length(self) -> Points:
        """Of a whole card that begins at each cut, seen from straight above."""
        sideways = self.cuts.at(self.cuts.places + 8)[:, model_io.SIDEWAYS]
        return np.asarray(CELLS_A_WIDTH * (CARD_LENGTH_MM / USUAL_WIDTH_MM) ** -np.tanh(sideways))

    def signs(self) -> Points:
        """How strongly each of SIGNS speaks of a stretch: by first cut, last cut and kind."""
        cuts, places = self.cuts, self.cuts.places
        signs = np.zeros((len(SIGNS), len(places), len(places), len(Shown)), np.float32)
        of = dict(zip(SIGNS, signs, strict=True))
        lengths = np.maximum(places - places[:, None], 1)

        def summed(cells: Points) -> Points:
            sums = np.cumsum(np.r_[0 * cells[:1], cells], 0)[np.round(places + 0.5).astype(int)]
            return np.asarray(sums - sums[:, None])

        for kind in Shown:
            of[kind.name.lower()][..., kind] = 1
        shown = log_softmax(cuts.cells[:, model_io.SHOWN], 1).clip(-12)
        of["shown"][:] = summed(shown) / CELLS_A_WIDTH
        of["shown on average"][:] = summed(shown) / lengths[..., None]
        backs = self.traced[:, model_io.BACKS].clip(-6, 3)
        of["backs traced"][..., Shown.BACK] = summed(backs) / lengths
        of["course traced"][..., CARDS] = min(self.traced[:, model_io.ON_COURSE].max() - 3, 0)
        of["glare"][..., CARDS] = expit(cuts.answers[:, model_io.GLARE])[:, None, None]
        for name, strength in self._of_cuts(np.exp(shown[:, Shown.COVER])).items():
            of[name][1:] = strength[1:, None, None]
        for name, strength in self._of_lengths(lengths).items():
            of[name][1:, :-1, CARDS] = strength[1:, :-1, None]  # the outermost have no known length
        return signs

    def _of_cuts(self, cover: Points) -> dict[str, Points]:
        """Where an arm begins there is a cut, though it is no card's edge."""
        cuts = self.cuts
        before, after = (np.interp(cuts.places + way, range(len(cover)), cover) for way in (-4, 4))
        covering = logit(np.abs(after - before).clip(1e-5, 0.99))
        edge = np.maximum(cuts.answers[:, model_io.EDGE], covering)
        votes = np.maximum(logit(cuts.votes.clip(1e-4, 0.99)), covering)
        twin, second = self.twins.T * np.exp(cuts.behind[:, Shown.BACK])
        return {
            "edge seen": edge.clip(0),
            "edge unseen": edge.clip(None, 0),
            "votes for": votes.clip(0),
            "votes against": votes.clip(None, 0),
            "twin": twin,
            "second twin": second,
        }

    def _of_lengths(self, lengths: Points) -> dict[str, Points]:
        cuts = self.cuts
        right = expit(cuts.answers[:, model_io.EDGE_OPENS])
        whole, valley = np.outer(right, 1 - right), np.outer(1 - right, right)
        longer = np.log(lengths / self.full_length[:, None]) / TOP_SPREAD
        signs = {
            "valley": valley,
            "sliver": (1 - lengths / SLIVER_CELLS).clip(0),
            "long top card": whole * np.log1p(longer.clip(0) ** 2),
            "short top card": whole * np.log1p(longer.clip(None, 0) ** 2),
        }
        if (usual := self._usual_strip()) is not None:
            wider = np.log(lengths / usual[:, None]) / STRIP_SPREAD
            signs["wide strip"] = (1 - whole - valley) * np.log1p(wider.clip(0) ** 2)
            signs["narrow strip"] = (1 - whole - valley) * np.log1p(wider.clip(None, 0) ** 2)
        return signs

    def _usual_strip(self) -> Points | None:
        """Near each cut, in cells.

        In a short row, a strip with a missed edge would set the measure for itself. So the whole
        photo's spacing stands in for the neighbours that it lacks.
        """
        if len(self.photo_strips_mm) < 2:
            return None
        places, widths = self.cuts.strips
        nearest = np.abs(self.cuts.places[:, None] - places).argsort(1)[:, :NEIGHBOURS]
        usual = np.median(self.photo_strips_mm) / _cell_mm(self.cuts)
        lacking = np.full((len(nearest), NEIGHBOURS - nearest.shape[1]), usual)
        return np.asarray(np.median(np.c_[widths[nearest], lacking], 1))


def _cell_mm(cuts: Cuts) -> float:
    sideways = np.average(cuts.answers[:, model_io.SIDEWAYS], weights=cuts.votes + 1e-6) > 0
    return (CARD_LENGTH_MM if sideways else USUAL_WIDTH_MM) / CELLS_A_WIDTH


def evidence_of(picture: Image, tracing: Tracing, courses: Sequence[Course]) -> list[Evidence]:
    ribbons = {
        course: Cuts.of(ribbon, picture) for course, ribbon in ribbons_along(picture, courses)
    }
    strips_mm = np.concatenate([[], *(c.strips[1] * _cell_mm(c) for c in ribbons.values())])
    return [
        Evidence(
            course,
            cuts,
            twins,
            tracing.along(cuts.ribbon.columns.middles[::RIBBON_CELL]),
            strips_mm,
        )
        for (course, cuts), twins in zip(
            ribbons.items(), twinning([*ribbons.values()]), strict=True
        )
    ]


def summed_over(odds: Points) -> tuple[Points, float]:
    """From the log odds of each stretch: its chance, and the log of all sequences' total odds."""
    count = len(odds)
    odds = np.where(np.triu(np.ones((count, count), bool), 1)[..., None], odds, -np.inf)
    either = np.logaddexp.reduce(odds, 2)
    before, after = np.zeros(count), np.zeros(count)
    for cut in range(1, count):
        before[cut] = np.logaddexp.reduce(before[:cut] + either[:cut, cut])
        after[-1 - cut] = np.logaddexp.reduce(either[-1 - cut, -cut:] + after[-cut:])
    return np.exp(before[:, None, None] + odds + after[:, None] - before[-1]), float(before[-1])
