"""Races, fouls, plays and the call, each with what a film says of it."""

from dataclasses import dataclass

from referee.errors import NotFoundError
from referee.game.cards import Card
from referee.game.decisions import Anchor, FoulRuling, RaceRuling
from referee.game.events import FoulKind, Place, Play, Race, RacingArm
from referee.game.names import listed
from referee.game.report import Foul
from referee.ledger.report import Ruled

RULED = "The table's ruling"
CHARGES = {
    FoulKind.WRONG_CARD: "a card that doesn't fit",
    FoulKind.NO_ACE: "a pile started without an ace",
    FoulKind.AFTER_CALL: "a card after the call",
    FoulKind.FALSE_CALL: "a call with Nertz cards left",
    FoulKind.TAKEN_BACK: "a card taken off the center",
    FoulKind.BOTH_HANDS: "both hands at once",
}


@dataclass(frozen=True)
class Moment:
    t: float  # of the frame that decides it
    card: Card | None
    place: Place | None
    players: tuple[str, ...]
    question: str
    verdict: str
    detail: str = ""
    arms: tuple[RacingArm, ...] = ()
    lasts_s: float = 0.0  # until the second card comes


def moment_at(at: Anchor, hand: Ruled) -> Moment:
    """A play that was raced for, or was a foul, is told as that."""
    disputes: list[Race | Foul] = [*hand.report.races, *hand.report.fouls]
    if dispute := at.among(disputes):
        return of_dispute(dispute, hand.rulings.get(dispute))
    if play := at.among(hand.report.plays):
        return of_play(play, hand.scoring[play])
    raise NotFoundError("the hand has no race, foul or play at that moment")


def of_dispute(dispute: Race | Foul, ruling: RaceRuling | FoulRuling | None = None) -> Moment:
    if isinstance(dispute, Race):
        return _of_race(dispute, ruling if isinstance(ruling, RaceRuling) else None)
    return _of_foul(dispute, ruling if isinstance(ruling, FoulRuling) else None)


def of_play(play: Play, scores_for: tuple[str, ...]) -> Moment:
    ruled = scores_for not in ((), (play.owner,))
    players = scores_for if ruled else (play.player,) if play.player else ()
    card = play.card.spoken
    verdict = (
        f"{listed(players)} played the {card}" if players else f"Nobody saw whose {card} it is"
    )
    detail = "It was not seen to land" if play.inferred else ""
    return Moment(
        play.t, play.card, play.place, players, f"Who played the {card}?", verdict, detail
    )


def _of_race(race: Race, ruling: RaceRuling | None) -> Moment:
    card = race.card.spoken
    if ruling:
        verdict = f"{ruling.winner} was first" if ruling.winner else "Both cards score"
        detail = f"{RULED} on the {card}"
    elif race.first:
        verdict = f"{race.first} was first"
        detail = f"with the {card}" + ", but the wrong card stayed" * race.wrong_card_stayed
    else:
        verdict, detail = "Too close to call", f"The race for the {card}"
    question, lasts_s = f"Who was first with the {card}?", (race.margin_ms or 0) / 1000
    return Moment(
        race.t, race.card, race.place, race.players, question, verdict, detail, race.arms, lasts_s
    )


def _of_foul(foul: Foul, ruling: FoulRuling | None) -> Moment:
    players = (foul.player,) if foul.player else ()
    verdict = f"A foul by {foul.player}" if foul.player else "A foul"
    verdict = "No foul" if ruling and not ruling.upheld else verdict
    charge = CHARGES[foul.kind] + (f" ({foul.card.spoken})" if foul.card else "")
    detail = f"{RULED} on {charge}" if ruling else charge[0].upper() + charge[1:]
    return Moment(foul.t, foul.card, foul.place, players, "Was it a foul?", verdict, detail)
