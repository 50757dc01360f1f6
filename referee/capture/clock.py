"""A file's timestamps as seconds from its first frame, which only ever go forward."""

RESTART_S = 0.5  # frames that are merely out of order lie closer than this
LONGEST_STEP_S = 0.1  # the slowest that a camera films


class Clock:
    """One step forward of over `longest_gap_s` is a new clock. Several are a time-lapse."""

    def __init__(self, longest_gap_s: float) -> None:
        self._longest_gap_s, self._step, self._zero = longest_gap_s, 1 / 30, 0.0
        self._stamp: float | None = None
        self._restarting = False
        self.now = 0.0
        self.jumped_at: float | None = None

    def restart(self, longest_gap_s: float) -> None:
        """The next stamp is the first of another recording."""
        self._longest_gap_s, self._restarting = longest_gap_s, self._stamp is not None

    def tell(self, stamp: float) -> float:
        before, self._stamp = self._stamp, stamp
        if before is None:
            self._zero = stamp
            return 0.0
        step, usual = stamp - before, min(self._step, LONGEST_STEP_S)
        jumped = step > self._longest_gap_s >= self._step
        if jumped and self.jumped_at is None:
            self.jumped_at = self.now
        if jumped or step < -RESTART_S or self._restarting:
            self._zero, self._restarting = stamp - self.now - usual, False
        self._step = step if step > 0 else self._step
        # A frame that is stamped too early is kept, and the ones after it catch up.
        t = stamp - self._zero
        self.now = t if t > self.now else self.now + usual / 4
        return self.now
