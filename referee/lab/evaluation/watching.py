"""A trial's film as observations, by the steps of `referee watch` with no table file."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from referee.capture.video import Video
from referee.errors import BadInputError
from referee.lab.evaluation.variants import Variant
from referee.lab.simulation.trials import Trial
from referee.lab.unfilmed.vantage import Vantage, Watched
from referee.pipeline.calibrate import calibrate
from referee.pipeline.watch import observe
from referee.vision.scene.view import View


def watch_film(trial: Trial, film: Path, variant: Variant = Variant.PLAIN) -> Watched | None:
    """None if the referee finds no table. It is told only who sits where."""
    video, venue = Video(film), trial.production.evening.timeline.venue
    try:
        proposal, frame = calibrate(variant.frames(video.frames()), film)
        view = replace(View.fitted(proposal.table, frame.size, []), mirrored=proposal.mirrored)
    except BadInputError:
        return None
    view = variant.view(view, np.random.default_rng([trial.production.seed, 8]))
    vantage = Vantage.named(view, venue, variant.from_film(venue.size))
    seen = observe(variant.frames(video.frames()), vantage.view, [])
    return Watched(vantage, *zip(*((f.observation, f.for_reel) for f in seen), strict=True))
