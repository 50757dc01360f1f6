"""Whole simulated hands, one after another, with the truth of each."""

from dataclasses import dataclass

import numpy as np

from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.lab.simulation import aftermath
from referee.lab.simulation.bot import Bot
from referee.lab.simulation.seating import Seating
from referee.lab.simulation.stage import Routine, Stage
from referee.lab.simulation.timeline import Timeline
from referee.lab.simulation.truth import Center, Manners
from referee.lab.simulation.venue import Venue

SWEEP_AFTER_S = 2.2
SPREAD_SHOWN_S = 2.5


@dataclass(frozen=True)
class Evening:
    timeline: Timeline
    hands: tuple[Hand, ...]
    ends_s: tuple[float, ...]  # when play stopped in each hand, with a call or without


def play_evening(
    seed: int, venue: Venue, rules: HouseRules, manners: Manners, hands: int = 1
) -> Evening:
    stage = Stage(np.random.default_rng(seed), venue)
    seatings = [Seating(stage, index, manners.messy) for index in range(len(venue.seats))]
    truths, ends = [], []
    for number in range(hands):
        center = Center(stage, rules, manners)
        bots = [Bot(center, seating) for seating in seatings]
        until_s = stage.now + manners.longest_s
        stage.run([*(bot.play(until_s) for bot in bots), _stall(center)])
        truths.append(center.hand({bot.name: len(bot.layout.nertz) for bot in bots}))
        ends.append(center.call.t if center.call else stage.now)
        for seating in seatings:
            seating.put_stock_away()
        stage.pause(max(0.5, ends[-1] + SWEEP_AFTER_S - stage.now))
        stage.run(aftermath.gather(bot, center) for bot in bots)
        if manners.spread:
            pieces = [piece for pile in center.piles for piece in pile.pieces]
            rows = aftermath.spread_rows(stage.rng, venue.center, len(pieces))
            stage.run(aftermath.lay_rows(bot, rows, pieces) for bot in bots)
        stage.pause(SPREAD_SHOWN_S)
        if number + 1 < hands:
            stage.run(aftermath.clear(bot, stage) for bot in bots)
            stage.pause(stage.rng.uniform(3, 6))
    return Evening(stage.timeline, tuple(truths), tuple(ends))


def _stall(center: Center) -> Routine:
    """Now and then everyone is stuck for a few seconds."""
    stage = center.stage
    while center.manners.messy and not center.closing:
        if stage.rng.random() < 0.002:
            center.paused_until = stage.now + stage.rng.uniform(2.5, 4)
        yield 0.2
