"""`referee evaluate`."""

from collections.abc import Callable
from dataclasses import asdict, astuple
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError

if TYPE_CHECKING:
    from referee.lab.evaluation.compare import Tallies


def evaluate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[HAND.zip]...", help="Corrected hands, in place of simulation."),
    ] = None,
    set_name: Annotated[
        str | None,
        typer.Option("--set", metavar="NAME", help="The seeds: fit, study (unless set) or blind."),
    ] = None,
    scenes: Annotated[
        int | None, typer.Option(min=0, help="How many photos of faces (300 unless set).")
    ] = None,
    spreads: Annotated[
        int | None, typer.Option(min=0, help="How many photos of a spread (200 unless set).")
    ] = None,
    handheld: Annotated[int, typer.Option(min=0, help="How many photos from a phone.")] = 0,
    hands: Annotated[
        int | None, typer.Option(min=0, help="How many hands, if not the whole set.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The first trial's seed, in place of a set.")
    ] = None,
    unfilmed: options.Unfilmed = False,
    flawless: Annotated[
        bool, typer.Option("--flawless", help="Hands with no film, in which nothing is misread.")
    ] = False,
    variants: Annotated[
        bool, typer.Option("--variants", help="Also watch each film turned, darker and so on.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep each hand's result, for `compare`.")
    ] = None,
    cache: options.Cache = None,
    jobs: options.Jobs = 2,
    sight: Annotated[
        bool, typer.Option("--sight", help="Also count which of the hands' cards were seen.")
    ] = False,
    misses: Annotated[bool, typer.Option("--misses", help="Name each miss on stderr.")] = False,
    as_json: options.Json = False,
) -> None:
    """Measure the referee on saved hands, or on simulated photos and hands (over an hour)."""
    from referee.lab.evaluation.cache import Cache
    from referee.lab.evaluation.faces import judge_faces
    from referee.lab.evaluation.handheld import judge_handheld
    from referee.lab.evaluation.hands import judge_hands
    from referee.lab.evaluation.results import write_results
    from referee.lab.evaluation.saved import judge_saved
    from referee.lab.evaluation.sets import SeedSet
    from referee.lab.evaluation.sight import judge_sight
    from referee.lab.evaluation.sources import Source
    from referee.lab.evaluation.spreads import judge_spread
    from referee.lab.evaluation.suites import run_suite
    from referee.lab.evaluation.variants import Variant
    from referee.lab.simulation.trials import seeds_for

    unfilmed |= flawless
    if set_name and (files or seed is not None):
        raise BadInputError("--set names its own hands, so it can't go with --seed or with files")
    if files and (unfilmed or variants or out):
        raise BadInputError("--unfilmed, --variants and --out are for simulated hands, not files")
    if unfilmed and variants:
        raise BadInputError("--variants changes films, so it can't go with --unfilmed")
    seeds = SeedSet.named(set_name or SeedSet.STUDY)
    blind = seeds is SeedSet.BLIND
    if blind and misses:
        raise BadInputError("the blind set's misses are not shown, or it would not stay blind")
    tell = output.tell if misses else lambda _: None
    if files:
        tallies = run_suite(judge_saved, files, jobs, tell)
        _show({"set": "saved hands", "simulated": None}, "saved hands", tallies, as_json)
        return
    first, name = (seeds.first_seed, seeds.value) if seed is None else (seed, f"from {seed}")
    played = seeds_for(seeds.hands(unfilmed) if hands is None else hands, first)
    if out and not played:
        raise BadInputError("--out keeps the results of hands, and --hands is 0")
    out = out and options.writable(out)
    source = Source(Cache(options.cache_folder(cache) if played else Path()), unfilmed, flawless)

    def photos(asked: int | None, usual: int) -> range:
        return range(first, first + (usual * (not unfilmed) if asked is None else asked))

    kind = "flawless hands" if flawless else "unfilmed hands" if unfilmed else "hands"
    suites: list[tuple[str, Callable[[int], Tallies], range]] = [
        ("faces", judge_faces, photos(scenes, 300)),
        ("spreads", judge_spread, photos(spreads, 200)),
        ("handheld", judge_handheld, photos(handheld, 0)),
        (kind, partial(judge_hands, source), played),
        *(
            (f"hands, {variant}", partial(judge_hands, source, variant=variant), played)
            for variant in list(Variant)[1:] * variants
        ),
        ("sight", partial(judge_sight, source), played if sight else range(0)),
    ]
    results = []
    for suite, judge, trials in (suite for suite in suites if suite[2]):
        tallies = run_suite(judge, trials, jobs, tell)
        results += tallies.hands
        if out and tallies.hands:
            write_results(out, results)
        labels = {"set": suite, "simulated": True, "seeds": name, "blind": blind}
        title = f"{suite} (simulated, {'' if blind else 'not blind, '}seeds: {name})"
        _show(labels, title, tallies, as_json)


def _show(labels: dict[str, object], title: str, tallies: "Tallies", as_json: bool) -> None:
    from referee.lab.evaluation.losses import SWAPS
    from referee.lab.evaluation.rates import rates

    figures, estimates = tallies.figures(), rates(tallies.hands) if tallies.hands else {}
    if as_json:
        intervals = {"rates": {name: asdict(rate) for name, rate in estimates.items()}}
        output.print_json(labels | figures | (intervals if estimates else {}))
        return
    counts = ((name, count) for name, count in figures.items() if not name.startswith(tuple(SWAPS)))
    output.print_table(title, ("Figure", "Value"), counts)
    rows = ((name, *(f"{x:.3f}" for x in astuple(rate))) for name, rate in estimates.items())
    output.print_table("Rates, with 95% intervals", ("Rate", "Value", "From", "To"), rows)
    losses = (
        (", ".join(parts), *(figures[f"{name}_{end}"] for end in ("exact", "scores_exact", "sure")))
        for name, parts in SWAPS.items()
        if estimates
    )
    columns = "Made true", "Hands exact", "Scores exact", "Scores sure"
    output.print_table("Where the loss is", columns, losses)
