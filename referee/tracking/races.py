"""Who was first, when several hands brought a card to one pile."""

import math
from collections.abc import Sequence
from dataclasses import replace

from referee.game.events import Play, Race
from referee.game.rules import RACE_WINDOW_S, CloseRace, HouseRules
from referee.tracking.credit import Approach

SLACK_S = 0.1
AGAINST_THE_CARD = 3  # times the uncertainty, to say that the card which stayed came second


def lost_to(approach: Approach, plays: Sequence[Play]) -> Play | None:
    """The play that beat a hand: the first to land after it set off, and before it left."""
    near = [play for play in plays if abs(play.t - approach.t) < RACE_WINDOW_S]
    near = [play for play in near if play.t < approach.visit.left + SLACK_S] or near
    later = [play for play in near if play.t > approach.set_off - SLACK_S]
    return later[0] if later else near[-1] if near else None


def judge_race(
    play: Play, stayed: Approach, beaten: Sequence[Approach], rules: HouseRules
) -> list[Play | Race]:
    """The race for `play`, if anyone else came for it, and a second play if both cards stay."""
    rivals: dict[str, Approach] = {}
    for approach in beaten:
        if approach.player and approach.player != stayed.player:
            rivals.setdefault(approach.player, approach)
    if not rivals or stayed.player is None:
        return []
    order = sorted([stayed, *rivals.values()], key=lambda approach: approach.t)
    first, second = order[:2]
    margin = second.t - first.t
    uncertainty = math.hypot(first.visit.uncertainty_s, second.visit.uncertainty_s)
    clear = margin > uncertainty * (1 if first is stayed else AGAINST_THE_CARD)
    if first is not stayed and first.visit.origin is None:
        clear = False  # a hand that came from nowhere may be no hand at all
    race = Race(
        first.t,
        play.pile,
        play.card,
        tuple(approach.player for approach in order if approach.player),
        first.player if clear else None,
        round(1000 * margin),
        round(1000 * uncertainty),
        wrong_card_stayed=clear and first is not stayed,
        place=play.place,
    )
    other = second if first is stayed else first
    if not clear and rules.close_race == CloseRace.BOTH_STAY and other.visit.took < 0.5:
        return [race, replace(play, t=other.t, player=other.player, lender=other.lender)]
    return [race]
