"""`referee fit`."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output


def fit(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")] = Path(
        "tracking.json"
    ),
    hands: Annotated[int, typer.Option(min=1, max=1000, help="How many of the fit set.")] = 20,
    cache: options.Cache = None,
    jobs: options.Jobs = 2,
) -> None:
    """Fit the tracker's weights to simulated hands. The first run films them (about an hour)."""
    from referee.lab.evaluation.cache import Cache
    from referee.lab.fitting.fit import fitted
    from referee.lab.fitting.lessons import lessons
    from referee.tracking.weights import shipped_weights

    options.make_folder(out.parent)
    learned = lessons(Cache(options.cache_folder(cache)), hands, jobs)
    out.write_text(fitted(learned, shipped_weights(), output.tell).as_json(), "utf-8")
    output.say(f"The weights are in {out}. The referee's own are models/tracking.json.")
