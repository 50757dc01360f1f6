"""What a film draws on the whole table as a hand goes by: plays, verdicts and the score."""

from dataclasses import dataclass

from referee.films.moments import Moment, of_dispute, of_play
from referee.game.events import Call, NertzCount, Race
from referee.game.hand import Hand
from referee.game.report import Foul
from referee.game.scoring import Count, Score, score
from referee.ledger.outcome import Outcome

PLAY_SHOWN_S = 1.2  # long enough to read a name and a card
VERDICT_SHOWN_S = 2.5


@dataclass(frozen=True)
class Commentary:
    plays: tuple[Moment, ...]
    disputes: tuple[Moment, ...]
    call: Call | None
    end: float  # of play
    running: tuple[tuple[float, tuple[Score, ...]], ...]  # each from its time on
    final: tuple[Score, ...]

    @classmethod
    def on(cls, hand: Hand, ruled: Outcome) -> "Commentary":
        report = ruled.report
        events: list[Race | Foul] = [*report.races, *report.fouls]
        disputes = [of_dispute(event, ruled.rulings.get(event)) for event in events]
        plays = [of_play(play, ruled.scoring[play]) for play in report.plays]
        end = ruled.stopped_at or max((play.t for play in plays), default=0.0)
        counts = hand.events(NertzCount)

        def so_far(final: Count, t: float) -> Score:
            """It never passes the final count, which people may have corrected."""
            player, dealt = final.player, hand.rules.pile_size(final.player)
            center = sum(play.t <= t and player in ruled.scoring[play] for play in report.plays)
            left = [dealt, *(c.left for c in counts if c.player == player and c.t <= t)][-1]
            count = Count(player, min(center, final.center), max(left, final.nertz_left))
            return score(count, hand.rules, None)

        changes = sorted({0.0, *(play.t for play in plays), *(count.t for count in counts)})
        running = [(t, tuple(so_far(s.count, t) for s in report.scores)) for t in changes]
        return cls(tuple(plays), tuple(disputes), report.call, end, tuple(running), report.scores)

    def scores_at(self, t: float) -> tuple[Score, ...]:
        if t >= self.end:
            return self.final
        return next(scores for since, scores in reversed(self.running) if since <= max(t, 0))

    def plays_at(self, t: float) -> list[Moment]:
        """Only the latest on each pile."""
        fresh = {play.place: play for play in self.plays if 0 <= t - play.t < PLAY_SHOWN_S}
        return list(fresh.values())

    def disputes_at(self, t: float) -> list[Moment]:
        return [dispute for dispute in self.disputes if 0 <= t - dispute.t < VERDICT_SHOWN_S]

    def headline_at(self, t: float) -> str:
        if not (self.call and t >= self.call.t):
            return ""
        return f"{self.call.by} calls Nertz!" if self.call.by else "Nertz!"
