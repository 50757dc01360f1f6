"""The signs of a race, learned from what was known of each landing when its verdict was due."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from referee.game.events import Play, Race
from referee.lab.evaluation.compare import EVENT_WINDOW_S, paired
from referee.lab.fitting.choices import likeliest_weights, whether
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.vantage import Watched
from referee.tracking.hearings import Hearing
from referee.tracking.tracker import Tracker
from referee.tracking.weights import Weights, weighed
from referee.vision.reel import Reel

AGAINST = ("base",)


@dataclass(frozen=True)
class Rival:
    """A player who was not given the card."""

    hearing: Hearing
    player: str
    raced: bool


def rivals_in(trial: Trial, watched: Watched) -> Iterator[Rival]:
    """As the shipped referee hears them at a live table, where it has the least hindsight."""
    hands, table = trial.production.evening.hands, watched.vantage.view.table
    reel = Reel(table)
    tracker, hearings = Tracker(table, hands[0].rules, look=reel.bringings), list[Hearing]()
    for observation, picture in itertools.zip_longest(watched.observations, watched.reel):
        if picture:
            reel.add(observation.t, picture)
        so_far = tracker.hearings
        if tracker.see(observation):
            hearings += so_far
    tracker.finish()
    hearings += tracker.hearings
    for hand in hands:
        plays, said = hand.events(Play), [hearing.play for hearing in hearings]
        racers = {(race.pile, race.card): race.players for race in hand.events(Race)}
        for true, found in paired(plays, said, EVENT_WINDOW_S).items():
            ours = racers.get((plays[true].pile, plays[true].card), ())
            others = (player for player in table.players if player != said[found].player)
            yield from (Rival(hearings[found], player, player in ours) for player in others)


def with_races_fitted(rivals: Sequence[Rival], weights: Weights) -> Weights:
    """Only films have a second look, so without them its weights stay as they are."""
    streamed = [rival.hearing.streamed(rival.player) for rival in rivals]
    choices = [whether(rival.raced, signs) for rival, signs in zip(rivals, streamed, strict=True)]
    racing = {**weights.racing, **likeliest_weights(choices, AGAINST)}
    reviewed = [
        whether(rival.raced, rival.hearing.reviewed(rival.player, weighed(signs, racing)))
        for rival, signs in zip(rivals, streamed, strict=True)
        if rival.hearing.look
    ]
    reviewing = likeliest_weights(reviewed, AGAINST) if reviewed else {}
    return replace(weights, racing=racing, reviewing={**weights.reviewing, **reviewing})
