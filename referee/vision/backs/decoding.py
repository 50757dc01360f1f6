"""A ribbon's cards, from the chances of its stretches. Each is named by the cut where it begins."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit, log_softmax, logit

from referee.files import require_file
from referee.table.geometry import Points
from referee.vision import model_io
from referee.vision.backs.sequence import CARDS, SIGNS, Evidence, summed_over
from referee.vision.model_io import Beneath, Shown

Weights = Mapping[str, Mapping[str, float]]  # logarithms of odds, for each thing that is weighed
DOUBT_SIGNS = ("odds for", "odds against", "doubt nearby", "doubt in the row")
COVER_SIGNS = ("at all", "seen", "edge")
BENEATH_SIGNS = ("at all", "seen", "whole", "alone")
LEAST_CARD_CHANCE = 0.0001  # less than this does not add up to a doubt
RIVAL_CELLS = 12
NEAR_CELLS = 64


@cache
def weights_for(model: Path) -> Weights:
    """Training fits them to each ribbon reader, and writes them beside it."""
    require_file(path := model.with_suffix(".json"))
    weights: Weights = json.loads(path.read_bytes())
    return weights


class Decoded:
    def __init__(self, evidence: Evidence, weights: Weights) -> None:
        self.cuts, self._weights, self._evidence = evidence.cuts, weights, evidence
        odds = np.tensordot([weights["cut"][name] for name in SIGNS], evidence.signs(), 1)
        chances, _ = summed_over(odds)
        self.begins, self.ends = _pooled(chances, self.cuts.places)
        self.chances = self.begins[:, CARDS].sum(1).clip(0, 1)
        if "doubt" in weights:  # they are fitted after those of the cuts
            surer = self._weighed("doubt", DOUBT_SIGNS, self.doubt_signs())
            self.chances = np.where(self.chances > LEAST_CARD_CHANCE, surer, 0)
        self._firm = np.r_[np.flatnonzero(self.begins.sum(1) > 0.5), len(chances) - 1]
        self._likeliest_end = chances[..., CARDS].sum(2).argmax(1)

    def doubt_signs(self) -> Points:
        """Slips come in clusters. So a card is surer than its odds say if those around it are."""
        chances, places = self.chances.clip(1e-6, 1 - 1e-6), self.cuts.places
        odds, doubts = logit(chances), chances * (1 - chances)
        near = (np.abs(places[:, None] - places) < NEAR_CELLS) @ doubts - doubts
        return np.column_stack(
            [
                odds.clip(0),
                odds.clip(None, 0),
                odds * np.log(near + 0.001),
                odds * np.log(doubts.sum() - doubts + 0.001),
            ]
        )

    def possible(self) -> list[int]:
        return [int(cut) for cut in np.flatnonzero(self.chances > LEAST_CARD_CHANCE)]

    def is_likely(self, cut: int) -> bool:
        return bool(self.chances[cut] > 0.5)

    def back(self, cut: int) -> float:
        """The chance that it is face down."""
        return float(self.begins[cut, Shown.BACK] / self.begins[cut, CARDS].sum())

    def host(self, cut: int) -> int:
        """A faint cut across a card would part it into two of the same deck."""
        before = int(self._firm[np.searchsorted(self._firm, cut, "right") - 1])
        return before if self.is_likely(before) else cut

    def end(self, cut: int) -> int:
        if self.is_likely(self.host(cut)):
            return int(self._firm[np.searchsorted(self._firm, cut, "right")])
        return max(cut + 1, int(self._likeliest_end[cut]))

    def opens(self, cut: int) -> Points:
        """The logits that the card's first cut, and that its last, is an edge of its own."""
        return np.asarray(self.cuts.answers[[cut, self.end(cut)], model_io.EDGE_OPENS] * (1, -1))

    def is_whole(self, cut: int) -> bool:
        return bool(self.opens(cut).min() > 0)

    def is_alone(self, cut: int) -> bool:
        return bool(max(self.ends[cut, CARDS].sum(), self.chances[self.end(cut)]) < 0.5)

    def mean(self, cut: int) -> Points:
        """The reader's answer over the card."""
        first, last = (self.cuts.places[[cut, self.end(cut)]] + 0.5).round().astype(int)
        return np.asarray(self.cuts.cells[first : max(last, first + 1)].mean(0))

    def lie_sideways(self, cuts: Sequence[int]) -> bool:
        """Whether these cards of one row show their long edges. A whole one tells that best."""
        tops = [cut for cut in cuts if self.is_likely(cut) and self.is_whole(cut)]
        return bool(sum(self.mean(cut)[model_io.SIDEWAYS] for cut in tops or cuts) > 0)

    def foreshortening(self) -> float:
        """Along the row, as its top cards show it."""
        places, full = self.cuts.places, self._evidence.full_length
        tops = [cut for cut in self._firm[:-1] if self.is_likely(cut) and self.is_whole(cut)]
        shares = [(places[self.end(cut)] - places[cut]) / full[cut] for cut in tops]
        return float(np.clip(np.median(shares or [1]), 0.6, 1.6))

    def beneath_signs(self, cut: int, what: Beneath) -> Points:
        seen = logit(np.exp(log_softmax(self.mean(cut)[model_io.BENEATH])[what]).clip(1e-7, 0.999))
        return np.array([1, seen, self.is_whole(cut), self.is_alone(cut)])

    def beneath(self, cut: int, what: Beneath) -> float:
        """The chance that this lies under the card."""
        return float(self._weighed(what.name.lower(), BENEATH_SIGNS, self.beneath_signs(cut, what)))

    def cover_signs(self, cut: int) -> Points:
        """Wood may look like skin, but a card's own edge doesn't show where an arm lies on it."""
        seen = np.array([self.ends[cut, Shown.COVER], self.begins[self.end(cut), Shown.COVER]])
        edges = self.cuts.answers[[cut, self.end(cut)], model_io.EDGE]
        return np.column_stack([np.ones(2), logit(seen.clip(1e-9, 0.9999)), edges.clip(0)])

    def cover(self, cut: int) -> Points:
        """The chances that something covers the row just before the card, and just after it."""
        return self._weighed("cover", COVER_SIGNS, self.cover_signs(cut))

    def _weighed(self, what: str, names: Sequence[str], signs: Points) -> Points:
        return np.asarray(expit(signs @ [self._weights[what][name] for name in names]))


def _pooled(chances: Points, places: Points) -> tuple[Points, Points]:
    """The chance that each kind of stretch begins at each cut, and that it ends there.

    Two cuts close together are often two guesses at one edge. The likelier then stands for either,
    and the other only for both at once.
    """
    sides, both = np.stack([chances.sum(1), chances.sum(0)], 1), chances.sum(2)
    there = sides[:, 0].sum(1)
    for cut in np.argsort(-there):
        for way in (-1, 1):
            for other in range(cut + way, 0 if way < 0 else len(places) - 1, way):
                if abs(places[other] - places[cut]) > RIVAL_CELLS or there[other] > there[cut]:
                    break
                instead = there[other] - both[cut, other] - both[other, cut]
                if (moved := min(instead, 1 - there[cut])) > 0:
                    share = sides[other] * moved / there[other]
                    sides[cut], sides[other] = sides[cut] + share, sides[other] - share
                    there[cut], there[other] = there[cut] + moved, there[other] - moved
    return sides[:, 0], sides[:, 1]
