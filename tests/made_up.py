"""A stored hand whose events are written by the test, at the sample's table."""

import time

import numpy as np

from referee.game.cards import DECK, Card
from referee.game.events import Call, NertzCount, Phase, PhaseChange, Play, Race
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night.club import matches
from referee.night.demo import sample
from referee.night.hands import footage
from referee.night.hands.seats import save_table, watched_hand

FOX, OWL, HARE, LYNX = (f"Seat {number}" for number in range(1, 5))
PILES = {1: (850.0, 660.0), 2: (960.0, 460.0)}  # a pixel of the sample is taken for a millimetre


def play(t, card, player, pile=1, **more):
    return Play(t, pile, Card.parse(card), player, PILES[pile], **more)


def race(t, card, players, first, pile=1, arms=()):
    """With the card that stayed."""
    verdict = Race(t, pile, Card.parse(card), players, first, 137, 20, place=PILES[pile], arms=arms)
    return [play(t, card, first or players[0], pile), verdict]


def seat_the_players(store):
    table = sample()[1].model_copy(update={"plane": tuple(map(tuple, np.eye(3).tolist()))})
    roster = [Entrant(player=name) for name in table.players]
    number = matches.begin(store, store.tables.filmed, roster, HouseRules())
    save_table(store, store.matches.get(number), table)


def add_hand(store, events, frames=()):
    match = store.filmed_match
    kept = watched_hand(match.record, match.record.table.numbered(), time.time(), None)
    number = store.hands.add(match.id, kept, finished=False)
    revise(store, number, events)
    store.recordings.running(kept.epoch).record(frames)
    footage.keep_video(store, number)
    return number


def revise(store, number, events):
    store.hands.log(number, store.hands.get(number).logged.revised(events))


def hand_in_doubt(store):
    """Fox has 5 or 4, and Owl 3 or 4. Hare has 2, and 3 or 2 Nertz cards."""
    owners = [FOX] * 4 + [OWL] * 3 + [HARE] * 2
    events = [Play(n, 1, DECK[n], owner, PILES[1]) for n, owner in enumerate(owners)]
    events += [Play(9, 1, DECK[9], FOX, PILES[1], odds=((FOX, 0.7), (OWL, 0.3)))]
    events += [NertzCount(9, FOX, 0), NertzCount(9, OWL, 4), NertzCount(9, LYNX, 9)]
    events += [NertzCount(9, HARE, 3, odds=((2, 0.1),))]
    return add_hand(store, [*events, PhaseChange(10, Phase.CALLED), Call(10, FOX, True)])
