"""The verdict on one landing: whether it was a race, who was first, and by how much."""

import math
from dataclasses import replace

from scipy.special import erfcx

from referee.game.calling import DEAD_HEAT_S
from referee.game.events import Race
from referee.table.observations import Bringing
from referee.tracking.hearings import Hearing
from referee.tracking.weights import Weights, weighed

CALLED_FROM = 0.9  # the chance of whose card is underneath, below which nobody is named
STATED_ERRORS = 2  # standard deviations, in the uncertainty that goes with a margin
AGAINST_THE_CARD = 4  # and in the lead that it takes to say that the card which stayed came second


def verdict(hearing: Hearing, weights: Weights) -> Race | None:
    """The card underneath says who was first, and the arms say by how much."""
    play = hearing.play
    rivals = {
        player: hearing.attempt(player)
        for player in hearing.arrival.signs
        if player != play.player and _odds(hearing, player, weights) > 0
    }
    if not (rivals and play.player):
        return None
    order = sorted(rivals, key=lambda name: attempt.t if (attempt := rivals[name]) else math.inf)
    doubt = sum(chance for name, chance in play.odds if name not in (play.player, play.lender))
    first = play.player if 1 - doubt >= CALLED_FROM else None
    race = Race(play.t, play.pile, play.card, (play.player, *order), first, None, place=play.place)
    landing, attempt = hearing.landing, rivals[order[0]]
    return _timed(race, landing, attempt) if landing and attempt else race


def _odds(hearing: Hearing, player: str, weights: Weights) -> float:
    odds = weighed(hearing.streamed(player), weights.racing)
    return weighed(hearing.reviewed(player, odds), weights.reviewing) if hearing.look else odds


def _timed(race: Race, landing: Bringing, attempt: Bringing) -> Race:
    lead, error = attempt.t - landing.t, math.hypot(landing.error_s, attempt.error_s)
    if race.first and -lead > max(DEAD_HEAT_S, AGAINST_THE_CARD * error):
        players = (attempt.player, landing.player, *race.players[2:])
        race = replace(race, players=players, first=attempt.player, wrong_card_stayed=True)
        lead, landing = -lead, attempt
    # The mean of a normal distribution, without the part that has the cards in the other order.
    margin = lead + error * math.sqrt(2 / math.pi) / erfcx(-lead / error / math.sqrt(2))
    return replace(
        race,
        t=round(landing.t, 3),
        first=race.first if margin > DEAD_HEAT_S else None,
        margin_ms=round(1000 * margin),
        uncertainty_ms=round(1000 * STATED_ERRORS * error),
    )
