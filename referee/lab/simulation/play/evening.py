"""Whole simulated hands, one after another, with the truth of each."""

from dataclasses import dataclass

import numpy as np

from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.lab.simulation.play import aftermath
from referee.lab.simulation.play.bot import Bot
from referee.lab.simulation.play.habits import Style
from referee.lab.simulation.play.layouts import LayoutState
from referee.lab.simulation.play.player import Player
from referee.lab.simulation.play.seating import SeatedPlayer
from referee.lab.simulation.play.stage import Routine, Stage
from referee.lab.simulation.play.timeline import Timeline
from referee.lab.simulation.play.truth import Deed, Manners, TrueCenter
from referee.lab.simulation.venue import Venue

SWEEP_AFTER_S = 2.2
SPREAD_SHOWN_S = 2.5


@dataclass(frozen=True)
class Evening:
    timeline: Timeline
    hands: tuple[Hand, ...]
    ends_s: tuple[float, ...]  # when play stopped in each hand, with a call or without
    layouts: tuple[tuple[LayoutState, ...], ...]  # each hand's, from its deal
    deeds: tuple[Deed, ...]
    left_out: int  # cards for which a spread had no room


def play_evening(
    seed: int, venue: Venue, rules: HouseRules, manners: Manners, hands: int = 1
) -> Evening:
    stage = Stage(np.random.default_rng(seed), venue)
    seatings = [SeatedPlayer(stage, index, manners.style) for index in range(len(venue.seats))]
    truths, ends, layouts, deeds = [], [], [], []
    left_out = 0
    for number in range(hands):
        center = TrueCenter(stage, rules, manners)
        recorded = len(stage.timeline.layouts)
        players = [Player(center, seating) for seating in seatings]
        until_s = stage.now + manners.longest_s
        stage.run([*(Bot(player).play(until_s) for player in players), _stall(center)])
        truths.append(center.hand({player.name: len(player.layout.nertz) for player in players}))
        ends.append(center.call.t if center.call else stage.now)
        layouts.append(tuple(stage.timeline.layouts[recorded:]))
        deeds += center.deeds
        for seating in seatings:
            seating.put_stock_away()
        stage.pause(max(0.5, ends[-1] + SWEEP_AFTER_S - stage.now))
        stage.run(aftermath.gather(player, center) for player in players)
        if manners.spread:
            pieces = [piece for pile in center.piles for piece in pile.pieces]
            rows = aftermath.spread_rows(stage.rng, venue.center, len(pieces))
            stage.run(aftermath.lay_rows(player, rows, pieces) for player in players)
            left_out += len(pieces)
        stage.pause(SPREAD_SHOWN_S)
        if number + 1 < hands:
            stage.run(aftermath.clear(player, stage) for player in players)
            stage.pause(stage.rng.uniform(3, 6))
    return Evening(
        stage.timeline, tuple(truths), tuple(ends), tuple(layouts), tuple(deeds), left_out
    )


def _stall(center: TrueCenter) -> Routine:
    """Now and then everyone is stuck for a few seconds."""
    stage = center.stage
    while center.manners.style is not Style.TIDY and not center.closing:
        if stage.rng.random() < 0.002:
            center.paused_until = stage.now + stage.rng.uniform(2.5, 4)
        yield 0.2
