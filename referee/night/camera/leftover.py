"""The rest of a hand that began in another match, which must score in none."""

from referee.game.events import Play, Standing
from referee.pipeline.watch import Progress

LYING_ALREADY_S = 1.0  # a card that is found this soon after the first frame was there before it


class Leftover:
    """It is `possible` if the camera was taken from another match in mid-hand."""

    def __init__(self, possible: bool) -> None:
        self.possible, self.found = possible, False
        self._noticed_by: float | None = None

    @property
    def stopped_at(self) -> float | None:
        """As for a redeal, so that the hand ends when its piles go, however few they are."""
        return self._noticed_by if self.found else None

    def look_at(self, progress: Progress) -> None:
        if self.possible and not self.found:
            if self._noticed_by is None:
                self._noticed_by = progress.seen.observation.t + LYING_ALREADY_S
            lying = any(play.t < self._noticed_by for play in progress.hand.events(Play))
            self.found = lying or bool(progress.hand.events(Standing))
