"""A stored hand whose events are written by the test, at the sample's table."""

import time

import numpy as np

from referee.game.cards import Card
from referee.game.events import Play, Race
from referee.game.roster import Entrant
from referee.game.rules import HouseRules
from referee.night import footage, matches
from referee.night.demo import sample
from referee.night.seats import save_table, watched_hand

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
    number = matches.begin(store, [Entrant(player=name) for name in table.players], HouseRules())
    save_table(store, store.matches.get(number), table)


def add_hand(store, events, frames=()):
    match = store.current_match
    kept = watched_hand(match.record, match.record.table.numbered(), time.time(), None)
    number = store.hands.add(match.id, kept, finished=False)
    revise(store, number, events)
    store.recordings.running(kept.epoch).record(frames)
    footage.keep_video(store, number)
    return number


def revise(store, number, events):
    store.hands.log(number, store.hands.get(number).logged.revised(events))
