"""Where a trial's observations come from: its film, or its timeline, with noise or without."""

from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from referee.files import shipped
from referee.lab.evaluation.cache import Cache
from referee.lab.evaluation.variants import Variant
from referee.lab.evaluation.watching import watch_film
from referee.lab.simulation import ideal
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.eyes import true_vantage, watch_unfilmed
from referee.lab.unfilmed.noise import Noise
from referee.lab.unfilmed.vantage import Watched


def noise_file() -> Path:
    return shipped("models") / "noise.npz"


@dataclass(frozen=True)
class Source:
    cache: Cache
    unfilmed: bool = False
    flawless: bool = False

    def watched(self, trial: Trial, variant: Variant = Variant.PLAIN) -> Watched | None:
        """None if the referee finds no table."""
        seed, cache, noise = trial.production.seed, self.cache, noise_file()
        if self.flawless:
            return _watched_flawlessly(trial)
        if self.unfilmed:
            return cache.unfilmed(seed, noise, lambda: watch_unfilmed(trial, Noise.read(noise)))
        return cache.filmed(
            seed, variant, lambda: watch_film(trial, cache.film(seed, trial.film), variant)
        )


def _watched_flawlessly(trial: Trial) -> Watched:
    """With the true zones. Arms still hide cards."""
    seen = ideal.observations(trial.production.evening.timeline, trial.production.webcam.fps)
    return Watched(true_vantage(trial), tuple(takewhile(lambda o: o.t < trial.length_s, seen)))
