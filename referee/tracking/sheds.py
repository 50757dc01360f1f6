"""The signs that each card has left a Nertz pile: it lay there, and then it turned up elsewhere."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from referee.game.cards import DECK
from referee.tracking.dealt_piles import AT_PILE_MM, DealtPile
from referee.tracking.hindsight import WASTE, Hindsight
from referee.tracking.nets import Net, Numbers, SignColumns, by_sign, lasting, sureness
from referee.tracking.sightings import BACK, BARE, SQUARELY_MM, strongest
from referee.tracking.stays import BLINK_S
from referee.tracking.witnesses import FETCHED_S

LEAST_ON_PILE = 0.02


@dataclass(frozen=True, eq=False)
class Played:
    """For each card of a deck, the chance that it is in the center, and when it came there."""

    chance: Numbers
    t: Numbers


class Sheds:
    """Of one pile that may be a seat's Nertz pile. Its `cards` are those that showed on it."""

    def __init__(self, hand: Hindsight, seat: int, pile: DealtPile, played: Played) -> None:
        self._hand, self._played, self._dealt = hand, played, hand.dealt[seat]
        self._seen = seen = hand.seats[seat]
        self._away = pile.away_mm(seen)
        on = seen.trust * np.exp(-((self._away / SQUARELY_MM) ** 2))
        # A pile that is dealt face up shows each of its cards before play begins.
        self._on, self._dealt_on = on * (seen.last > self._dealt + BLINK_S), self._each(on)
        self._blanks = hand.blanks[pile.away_mm(hand.blanks) < AT_PILE_MM]
        self._best = self._each(self._on)
        clearest = self._on > np.maximum(self._best[seen.card] / 2, LEAST_ON_PILE)
        self.came = self._earliest(clearest)
        self.left = self._each(np.where(clearest, seen.last, -math.inf), -math.inf)
        self.cards = np.flatnonzero(np.isfinite(self.left) | (self._dealt_on > 0.5))
        self.came[self.cards] = np.where(np.isfinite(self.came), self.came, self._dealt)[self.cards]
        self.left[self.cards] = np.maximum(self.left[self.cards], self._dealt)
        self.whole = self._each(self._on * seen.looked_at)

    def _each(self, strengths: Numbers, least: float = 0.0) -> Numbers:
        return strongest(self._seen.card, strengths, len(DECK), least)

    def _earliest(self, which: NDArray[np.bool_]) -> Numbers:
        return -self._each(np.where(which, -self._seen.first, -math.inf), -math.inf)

    @cached_property
    def card_signs(self) -> SignColumns:
        hand, seen, on, cards = self._hand, self._seen, self._on, self.cards
        came, left, played = self.came[cards], self.left[cards], self._played
        elsewhere = seen.trust * (self._away > AT_PILE_MM)
        before = (seen.first < self.came[seen.card]) & (seen.last > self._dealt)
        after = seen.last > self.left[seen.card] + BLINK_S * seen.lying
        soon = after & (abs(seen.first - self.left[seen.card]) < FETCHED_S)
        shown_s = on * (seen.last - np.maximum(seen.first, self._dealt)).clip(0)
        by_card = {
            "on": self._best,
            "surely_on": sureness(self._each(seen.trust * (self._away < SQUARELY_MM / 2))),
            "dealt_on": self._dealt_on - self._best,
            "dealt_on_and_gone": (self._dealt_on - self._best)
            * np.maximum(played.chance, self._each(elsewhere * after * seen.lying)),
            "on_whole": self.whole,
            "on_lying": self._each(on * seen.lying),
            "on_open": self._each(on * (1 - seen.covered)),
            "on_long": lasting(np.bincount(seen.card, shown_s, len(DECK))),
            "on_in_play": self._each(on * (seen.last > hand.first_play)),
            "missed": self._each(on * seen.missed * (seen.last >= self.left[seen.card])),
            "lay_before": self._each(elsewhere * before * seen.lying),
            "held_before": self._each(elsewhere * before * ~seen.lying),
            "turned_up": sureness(self._each(elsewhere * after)),
            "lay_after": self._each(elsewhere * after * seen.lying),
            "lay_soon": self._each(elsewhere * soon * seen.lying),
            "held_soon": self._each(elsewhere * soon * ~seen.lying),
            "shown_meanwhile": self._each(elsewhere * seen.lying * before * after),
            "played": played.chance * (played.t > self.came),
            "played_before": played.chance * (played.t < self.left - BLINK_S),
            "played_soon": played.chance * (abs(played.t - self.left) < FETCHED_S),
        }
        tops = seen[on > LEAST_ON_PILE]
        others = on[on > LEAST_ON_PILE] * (tops.card != cards[:, None])
        later = tops.last > left[:, None] + BLINK_S
        during = np.minimum(tops.last, left[:, None]) - np.maximum(tops.first, came[:, None])
        around = (self.came[tops.card] < came[:, None]) & later & tops.looked_at
        solid = (others > 0.5) & tops.lying
        since = np.where(solid & (tops.first < came[:, None]), tops.last, self._dealt)
        until = np.where(solid & later, tops.first, hand.end)
        since, until = since.max(1, initial=self._dealt), until.min(1, initial=hand.end)
        blanks = self._blanks
        backs = blanks[blanks.card == BACK]
        return {name: column[cards] for name, column in by_card.items()} | {
            "followed": (others * later).max(1, initial=0),
            "followed_whole": (others * later * tops.looked_at).max(1, initial=0),
            "interrupted": (others * around).max(1, initial=0),
            "shared": lasting((others * during.clip(0)).sum(1)),
            "room": lasting(np.minimum(until - since, FETCHED_S)),
            "room_before": lasting(np.minimum(came - since, FETCHED_S)),
            "room_after": lasting(np.minimum(until - left, FETCHED_S)),
            "back_before": ((backs.last > since[:, None]) & (backs.first < came[:, None])).any(1),
            "back_after": ((backs.last > left[:, None]) & (backs.first < until[:, None])).any(1),
            "then_back": (blanks.first[blanks.card == BACK] > left[:, None]).any(1),
            "then_bare": (blanks.first[blanks.card == BARE] > left[:, None]).any(1),
            "long_gone": lasting(np.minimum(hand.end - left, 2 * FETCHED_S)),
            "since_deal": lasting(np.minimum(left - self._dealt, 2 * FETCHED_S)),
        }

    def gone(self, net: Net) -> Numbers:
        """The chance that each has left. Before the first play, it could only go to a work pile."""
        signs = self.card_signs
        shown = np.maximum(signs["lay_after"], signs["played"]).clip(LEAST_ON_PILE)
        early = self.left[self.cards] < self._hand.first_play - FETCHED_S / 2
        return np.asarray(net.chances(signs) * np.where(early, shown, 1))

    def gaps(self, gone: Numbers) -> list[tuple[float, float]]:
        """The times at which no top card is known, given the chance that each card has gone."""
        tops = self._tops(gone)
        starts = np.maximum.accumulate([self._dealt, *self.left[tops]]).tolist()
        ends = [*self.came[tops].tolist(), min(self._bare_since(gone), self._hand.end)]
        return [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]

    def _tops(self, gone: Numbers) -> NDArray[np.intp]:
        in_play = self.left[self.cards] > self._hand.first_play
        lay = (self._best[self.cards] > 0.5) & (np.asarray(self.card_signs["lay_before"]) < 0.5)
        tops = self.cards[(gone > 0.5) | (lay & in_play)]
        return tops[np.argsort(self.left[tops], kind="stable")]

    def _bare_since(self, gone: Numbers) -> float:
        backs, bare = (self._blanks[self._blanks.card == kind] for kind in (BACK, BARE))
        last = max([self._dealt, *self.left[self._tops(gone)], *backs.last])
        return float(bare.first[bare.first > last].min(initial=math.inf))

    def gap_signs(self, gone: Numbers) -> SignColumns:
        """That a card left the pile then without showing. It would turn up from nowhere."""
        seen, played = self._seen, self._played
        known = (seen.trust > 0.5) & (seen.last > self._dealt)
        first = self._earliest(known)
        lay = seen[known & seen.lying & (seen.first < first[seen.card] + FETCHED_S / 2)]
        stayed = np.minimum(1, (lay.until - lay.since) / FETCHED_S)
        built = strongest(lay.card, stayed * (self._hand.turnover(lay.place) < WASTE), len(DECK))
        stranger = ~np.isfinite(self.left) & (first > self._dealt + FETCHED_S / 2)
        unannounced = played.chance * (played.t < first + FETCHED_S / 2)
        turned_up = self._earliest(known & (seen.first > self.left[seen.card]))
        turned_up = np.where(played.chance > 0.5, np.minimum(turned_up, played.t), turned_up)
        backs, found = self._blanks[self._blanks.card == BACK], []
        for start, end in self.gaps(gone):
            # The next card could go only once the last had gone, and its back had been turned.
            opened = min(turned_up[self.left == start].min(initial=math.inf), end)
            opened = start if start == self._dealt else max(start, opened)
            there = backs[(backs.last > start) & (backs.first < end)]
            looks = np.clip([opened, *there.first, *there.last, end], opened, end)
            then = built * stranger * (opened < first) * (first < end + BLINK_S)
            landed = stranger * (opened + BLINK_S < played.t) * (played.t < end + FETCHED_S / 4)
            found.append(
                {
                    "long": lasting(end - start),
                    "open": lasting(end - opened),
                    "unwatched": lasting(np.diff(np.sort(looks)).max()),
                    "backs": math.log1p(len({*there.stay})),
                    "face_down": len(backs) > 1,
                    "first": start == self._dealt,
                    "before_play": end < self._hand.first_play,
                    "last": end == self._hand.end,
                    "strangers_built": math.log1p(then.sum()),
                    "strangers_played": math.log1p((unannounced * landed).sum()),
                }
            )
        return by_sign(found)

    def carried_off(self, gone: Numbers) -> int | None:
        """Which of `cards` was on top, if the table is bare where it lay."""
        tops = self._tops(gone)
        bare = len(tops) and math.isfinite(self._bare_since(gone))
        return int(np.searchsorted(self.cards, tops[-1])) if bare else None

    def put_down_at(self, top: int) -> complex | None:
        """Where one of `cards` next lay."""
        seen, card = self._seen, self.cards[top]
        later = seen[(seen.card == card) & seen.whole & (seen.first > self.left[card])]
        return complex(later.place[np.argmin(later.first)]) if len(later) else None

    def emptiness(self, gone: Numbers) -> dict[str, float]:
        """The signs, from how it last looked, that it has no card left."""
        tops, bare = self._tops(gone), math.isfinite(self._bare_since(gone))
        last = max([self._dealt, *self.left[tops]])
        back = ((self._blanks.card == BACK) & (self._blanks.last > last)).any()
        stays = 1 - gone[np.searchsorted(self.cards, tops[-1:])].sum()
        return {
            "empty": 1.0,
            "empty_bare": bare,
            "empty_back": float(back and not bare),
            "empty_top": stays * (not bare),
        }
