"""`referee fit`."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError


def fit(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Otherwise tracking.json, or noise.npz.")
    ] = None,
    hands: Annotated[int, typer.Option(min=1, max=1000, help="How many of the fit set.")] = 20,
    ledger_hands: Annotated[
        int, typer.Option(min=1, max=1000, help="How many unfilmed hands, for the ledger's nets.")
    ] = 200,
    unfilmed: options.Unfilmed = False,
    noise: Annotated[
        bool, typer.Option("--noise", help="Fit the unfilmed hands' noise, and not the weights.")
    ] = False,
    cache: options.Cache = None,
    jobs: options.Jobs = 2,
) -> None:
    """Fit the tracker's weights to simulated hands. The first run films them (about an hour)."""
    from referee.lab.evaluation.cache import Cache
    from referee.lab.evaluation.sources import Source
    from referee.lab.fitting.fit import fitted
    from referee.lab.fitting.lessons import lessons
    from referee.lab.fitting.noise import fitted_noise
    from referee.lab.fitting.whole_hands import whole_hands
    from referee.tracking.weights import shipped_weights

    if noise and unfilmed:
        raise BadInputError("--noise is fitted to films, so it can't go with --unfilmed")
    name = "noise.npz" if noise else "tracking.json"
    out = options.writable(out or Path(name))
    source = Source(Cache(options.cache_folder(cache)), unfilmed)
    if noise:
        fitted_noise(source, hands, jobs).write(out)
    else:
        weights, learned = shipped_weights(), lessons(source, hands, jobs)
        whole = whole_hands(Source(source.cache, unfilmed=True), ledger_hands, weights, jobs)
        out.write_text(fitted(learned, whole, weights, output.tell).as_json(), "utf-8")
    output.say(f"The result is in {out}. The referee's own is models/{name}.")
