"""Reports and scores in their public JSON form (docs/formats.md)."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from referee.game.events import Race
from referee.game.questions import Question
from referee.game.report import Foul, Report
from referee.game.scoring import Score

REPORT_FORMAT = 1


def scores_document(scores: Sequence[Score]) -> dict[str, Any]:
    rows = [
        {
            "player": score.count.player,
            "center": score.center,
            "nertz_left": score.nertz_left,
            "points": score.points,
            "sure": score.sure,
            "probability": probability(score),
            "doubts": list(score.count.doubts),
            "notes": list(score.count.notes),
        }
        for score in scores
    ]
    return {"format": REPORT_FORMAT, "scores": rows}


def report_document(report: Report, evidence: Mapping[Race | Foul, str] = {}) -> dict[str, Any]:
    """`evidence` names the clip saved for a race or a foul."""
    call = report.call
    return {
        "format": REPORT_FORMAT,
        "phase": report.phase,
        "call": call and {"t": round(call.t, 3), "by": call.by, "inferred": call.inferred},
        "plays": [
            {
                "t": round(play.t, 3),
                "pile": play.pile,
                "card": str(play.card),
                "player": play.player,
                "inferred": play.inferred,
            }
            for play in report.plays
        ],
        "disputes": [_dispute(race) | {"evidence": evidence.get(race)} for race in report.races],
        "fouls": [
            {
                "t": round(foul.t, 3),
                "pile": foul.pile,
                "card": foul.card and str(foul.card),
                "player": foul.player,
                "kind": foul.kind,
                "evidence": evidence.get(foul),
            }
            for foul in report.fouls
        ],
        "unknown_backs": report.spread.unknown if report.spread else 0,
        **scores_document(report.scores),
        "questions": [_question(question) for question in report.questions],
    }


def probability(score: Score) -> float:
    """Rounded down, so that a score which is not sure never shows as 0.99."""
    return math.floor(round(1000 * score.probability, 6)) / 1000


def _question(question: Question) -> dict[str, Any]:
    return {
        "kind": question.topic,
        "text": question.text,
        "t": round(question.t, 3),
        "player": question.player,
        "answers": [{"answer": a, "probability": round(p, 3)} for a, p in question.answers],
    }


def _dispute(race: Race) -> dict[str, Any]:
    return {
        "t": round(race.t, 3),
        "pile": race.pile,
        "card": str(race.card),
        "players": list(race.players),
        "first": race.first,
        "margin_ms": race.margin_ms,
        "uncertainty_ms": race.uncertainty_ms,
        "wrong_card_stayed": race.wrong_card_stayed,
    }
