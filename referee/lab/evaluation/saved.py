"""A hand that someone corrected and exported, refereed afresh from its video."""

from dataclasses import replace
from pathlib import Path

from referee.capture.photos import picture_of
from referee.errors import BadInputError
from referee.game.calling import called
from referee.game.decisions import FoulRuling, RaceRuling
from referee.game.events import Call, Spread
from referee.game.hand import Hand
from referee.game.report import Report
from referee.lab.evaluation.compare import Tallies, compare
from referee.ledger.outcome import Outcome
from referee.ledger.report import report
from referee.night.hands.rejudging import judge_video
from referee.storage.archive import unpacked
from referee.vision.backs.designs import from_crop


def judge_saved(path: Path) -> Tallies:
    """The truth is the hand as the table left it: what nobody corrected is taken to be right."""
    with unpacked(path) as found:
        pictures = zip(found.stored.hand.players, found.backs, strict=True)
        backs = [from_crop(player, picture_of(png)) for player, png in pictures if png]
        try:
            hand = judge_video(found.stored, found.video, backs, lambda frames, _: frames)
        except BadInputError as error:
            raise BadInputError(f"{path}: {error}") from None
    if (pressed := found.stored.stopped_at) is not None:
        hand = hand.revised(called([*hand.in_force.values()], Call(pressed, None), hand.rules))
    played = (event for event in hand.in_force.values() if not isinstance(event, Spread))
    at_call = Hand(hand.players, hand.rules).revised(played)
    tallies = compare(_as_ruled(found.stored.outcome), report(at_call), report(hand))
    tallies.misses = [f"{path}: {miss}" for miss in tallies.misses]
    return tallies


def _as_ruled(ruled: Outcome) -> Report:
    rulings = ruled.rulings
    races = (
        replace(race, first=said.winner)
        if isinstance(said := rulings.get(race), RaceRuling)
        else race
        for race in ruled.report.races
    )
    fouls = (
        foul
        for foul in ruled.report.fouls
        if not isinstance(said := rulings.get(foul), FoulRuling) or said.upheld
    )
    return replace(ruled.report, races=tuple(races), fouls=tuple(fouls))
