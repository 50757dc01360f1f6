"""When the camera could not see the table, or a part of it, through no fault of the players."""

import math
from collections.abc import Callable, Iterable

from referee.game.events import Doubt
from referee.table.observations import Cover
from referee.table.sight import GAP_S, Sight
from referee.tracking.stays import Stay


class BlindSpots:
    def __init__(self) -> None:
        self._now = self._adrift_since = math.inf
        self._beyond: Cover | None = None  # what is out of the picture
        self._gaps: list[tuple[float, float]] = []
        self._freezes: list[tuple[float, float]] = []
        self._frozen: list[tuple[float, float]] = []  # the one that still lasts
        self._outside: dict[Stay, float] = {}  # cards that have left the picture, and when
        self._left: dict[Stay, float] = {}  # those that stayed out for long enough to miss a play

    @property
    def gaps(self) -> list[tuple[float, float]]:
        """When nothing at all was seen."""
        return [*self._gaps, *self._freezes, *self._frozen]

    def see(self, t: float, sight: Sight, beyond: Cover | None, present: Iterable[Stay]) -> None:
        if t - self._now > GAP_S:
            self._gaps.append((self._now, t))
        self._now, self._frozen = t, []
        if (freeze := sight.freeze) and not any(start >= freeze.since for start, _ in self._gaps):
            (self._freezes if freeze.until else self._frozen).append(
                (freeze.since, freeze.until or t)
            )
        if sight.adrift:
            self._adrift_since = min(self._adrift_since, t)
        before, self._beyond = self._beyond, beyond
        if before and beyond and beyond is not before:
            shown = (stay for stay in present if stay.lying and not before.hides(stay.place))
            out = dict.fromkeys(shown, t) | self._outside
            self._outside = {s: since for s, since in out.items() if beyond.hides(s.place)}
        self._left |= {stay: since for stay, since in self._outside.items() if t - since > GAP_S}

    def start_over(self) -> None:
        self._gaps, self._freezes, self._left, self._adrift_since = [], [], {}, math.inf

    def doubts(
        self, players: tuple[str, ...], seat_at: Callable[[Stay], str | None]
    ) -> list[Doubt]:
        doubts = [
            Doubt(start, players, f"{what} {stop - start:.1f} seconds", timed=True)
            for what, spells in (
                ("the video has a gap of", self._gaps),
                ("the picture froze, which leaves a gap of", self._freezes + self._frozen),
            )
            for start, stop in spells
        ]
        latest_first = sorted(self._left.items(), key=lambda left: -left[1])
        for seat, t in {seat_at(stay): t for stay, t in latest_first}.items():
            what = "some of their cards" if seat else "a center pile"
            reason = f"the camera moved, and {what} left the picture"
            doubts.append(Doubt(t, (seat,) if seat else players, reason))
        if self._adrift_since < math.inf:
            reason = "the camera moved; set the table up again"
            doubts.append(Doubt(self._adrift_since, players, reason))
        return doubts
