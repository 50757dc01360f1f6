"""Whole simulated hands, one after another, with the truth of each."""

from dataclasses import dataclass

import numpy as np

from referee.game.hand import Hand
from referee.game.rules import HouseRules
from referee.lab.simulation.play import aftermath, between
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
class Ending:
    """The times of one hand's last steps."""

    stopped_s: float  # with a call or without
    scooped_s: float
    shown_s: float | None  # until when all its cards lay in rows, if they did


@dataclass(frozen=True)
class Evening:
    timeline: Timeline
    hands: tuple[Hand, ...]
    endings: tuple[Ending, ...]
    layouts: tuple[tuple[LayoutState, ...], ...]  # each hand's, from its deal
    deeds: tuple[Deed, ...]


def play_evening(
    seed: int, venue: Venue, rules: HouseRules, manners: Manners, hands: int = 1
) -> Evening:
    stage = Stage(np.random.default_rng(seed), venue)
    seatings = [SeatedPlayer(stage, index, manners.style) for index in range(len(venue.seats))]
    lifelike = manners.style is Style.LIFELIKE
    truths, endings, layouts, deeds = [], [], [], []
    for number in range(hands):
        center = TrueCenter(stage, rules, manners)
        recorded = len(stage.timeline.layouts)
        players = _dealt(center, seatings, by_hand=lifelike and number > 0)
        until_s = stage.now + manners.longest_s
        stage.run([*(Bot(player).play(until_s) for player in players), _stall(center)])
        truths.append(center.hand({player.name: len(player.layout.nertz) for player in players}))
        layouts.append(tuple(stage.timeline.layouts[recorded:]))
        deeds += center.deeds
        endings.append(_ended(center, players, manners.spread[number % len(manners.spread)]))
        if number + 1 < hands and lifelike:
            between.sort_and_shuffle(center, players)
        elif number + 1 < hands:
            stage.run(between.clear(player) for player in players)
            stage.pause(stage.rng.uniform(3, 6))
    return Evening(stage.timeline, tuple(truths), tuple(endings), tuple(layouts), tuple(deeds))


def _dealt(center: TrueCenter, seatings: list[SeatedPlayer], by_hand: bool) -> list[Player]:
    players = []
    for seating in seatings:
        players.append(player := Player(center, seating))
        if by_hand:
            center.stage.start(seating.deal_by_hand(player.layout))
        else:
            seating.deal(player.layout)
    if by_hand:
        center.stage.run([])
    return players


def _ended(center: TrueCenter, players: list[Player], spread: bool) -> Ending:
    stage, lifelike = center.stage, center.manners.style is Style.LIFELIKE
    stopped_s = center.call.t if center.call else stage.now
    for player in players:
        player.seating.put_stock_away()
    stage.pause(max(0.5, stopped_s + SWEEP_AFTER_S - stage.now))
    stage.run(aftermath.gather(player, center) for player in players)
    scooped_s, pieces = stage.now, [piece for pile in center.piles for piece in pile.pieces]
    rows = (
        aftermath.spread_rows(stage.rng, stage.timeline.venue.center, len(pieces)) if spread else []
    )
    whole = spread and sum(map(len, rows)) == len(pieces)
    if whole or (spread and not lifelike):  # people don't begin rows for which there is no room
        stage.run(aftermath.lay_rows(player, rows, pieces) for player in players)
    stage.pause(SPREAD_SHOWN_S)
    return Ending(stopped_s, scooped_s, stage.now if whole else None)


def _stall(center: TrueCenter) -> Routine:
    """Now and then everyone is stuck for a few seconds."""
    stage = center.stage
    while center.manners.style is not Style.TIDY and not center.closing:
        if stage.rng.random() < 0.002:
            center.paused_until = stage.now + stage.rng.uniform(2.5, 4)
        yield 0.2
