"""`referee compare`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError


def compare(
    before: Annotated[Path, typer.Argument(help="Written by `evaluate --out`.")],
    after: Annotated[Path, typer.Argument(help="The same hands, after a change.")],
    as_json: options.Json = False,
) -> None:
    """Compare two runs of `evaluate`, hand by hand, with the interval of each difference."""
    from referee.lab.evaluation.rates import differences
    from referee.lab.evaluation.results import read_results

    old, new = ({result.key: result for result in read_results(path)} for path in (before, after))
    if not (shared := sorted(old.keys() & new.keys())):
        raise BadInputError(f"{before} and {after} have no hand in common")
    if alone := len(old.keys() ^ new.keys()):
        output.warn(f"hands that are in only one of the files are left out: {alone}")
    found = differences([old[key] for key in shared], [new[key] for key in shared])
    if as_json:
        output.print_json({"hands": len(shared), "rates": {n: asdict(d) for n, d in found.items()}})
        return
    rows = (
        (
            *(name, f"{rate.before:.3f}", f"{rate.after:.3f}"),
            *(f"{x:+.3f}" for x in (rate.change.value, rate.change.low, rate.change.high)),
        )
        for name, rate in found.items()
    )
    title = f"{len(shared)} simulated hands, with 95% intervals"
    output.print_table(title, ("Rate", "Before", "After", "Change", "From", "To"), rows)
