"""What only a camera can tell of a hand, for its review."""

from pydantic import BaseModel, Field

from referee.game.events import IllegalBuild, NertzCount
from referee.game.review import missed_chances
from referee.storage.stored_hand import StoredHand
from referee.web.moment_view import Spot, spot_of


class Fall(BaseModel):
    player: str
    counts: list[tuple[float, int]] = Field(description="Each time, with the cards left from then")


class ChanceView(BaseModel):
    t: float
    player: str
    card: str
    seconds: int


class BuildView(BaseModel):
    t: float
    player: str
    card: str
    onto: str
    spot: Spot | None


class Review(BaseModel):
    nertz_piles: list[Fall] = Field(description="Of those that were counted down to their score")
    missed_chances: list[ChanceView]
    illegal_builds: list[BuildView]


def review_of(stored: StoredHand) -> Review:
    """Empty until play has stopped."""
    ruled, hand = stored.outcome, stored.hand
    if not (ruled.report.plays and (ruled.over or stored.finished)):
        return Review(nertz_piles=[], missed_chances=[], illegal_builds=[])
    over = ruled.stopped_at or ruled.report.plays[-1].t
    falls = []
    for score in ruled.report.scores:
        counts = [c for c in hand.events(NertzCount) if c.player == score.count.player]
        counts = [
            count for count in counts if count.t <= over or count.left >= score.count.nertz_left
        ]
        if counts and counts[-1].left == score.count.nertz_left:
            falls.append(Fall(player=score.count.player, counts=[(c.t, c.left) for c in counts]))
    return Review(
        nertz_piles=falls,
        missed_chances=[
            ChanceView(t=c.t, player=c.player, card=str(c.card), seconds=int(c.seconds))
            for c in missed_chances(hand, over)
        ],
        illegal_builds=[
            BuildView(
                t=b.t,
                player=b.player,
                card=str(b.card),
                onto=str(b.onto),
                spot=spot_of(stored.record.table, b.place),
            )
            for b in hand.events(IllegalBuild)
            if b.t <= over
        ],
    )
