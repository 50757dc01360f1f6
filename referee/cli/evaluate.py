"""`referee evaluate`."""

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
    scenes: Annotated[int, typer.Option(min=0, help="How many photos of faces.")] = 300,
    spreads: Annotated[int, typer.Option(min=0, help="How many photos of a spread.")] = 200,
    handheld: Annotated[int, typer.Option(min=0, help="How many photos from a phone.")] = 0,
    hands: Annotated[
        int | None, typer.Option(min=0, help="How many filmed hands, if not the whole set.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The first trial's seed, in place of a set.")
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
    from referee.lab.evaluation.hands import judge_hand
    from referee.lab.evaluation.saved import judge_saved
    from referee.lab.evaluation.sets import SeedSet
    from referee.lab.evaluation.sight import judge_sight
    from referee.lab.evaluation.spreads import judge_spread
    from referee.lab.evaluation.suites import run_suite

    if set_name and (files or seed is not None):
        raise BadInputError("--set names its own hands, so it can't go with --seed or with files")
    seeds = SeedSet.named(set_name or SeedSet.STUDY)
    blind = seeds is SeedSet.BLIND
    if blind and misses:
        raise BadInputError("the blind set's misses are not shown, or it would not stay blind")
    tell = output.tell if misses else lambda _: None
    if files:
        tallies = run_suite(judge_saved, files, min(jobs, len(files)), tell)
        _show({"set": "saved hands", "simulated": None}, "saved hands", tallies, as_json)
        return
    first, name = (seeds.first_seed, seeds.value) if seed is None else (seed, f"from {seed}")
    hands = seeds.hands if hands is None else hands
    kept = Cache(options.cache_folder(cache) if hands else Path())
    for suite, judge, trials in (
        ("faces", judge_faces, scenes),
        ("spreads", judge_spread, spreads),
        ("handheld", judge_handheld, handheld),
        ("hands", partial(judge_hand, kept), hands),
        ("sight", partial(judge_sight, kept), hands * sight),
    ):
        if trials:
            tallies = run_suite(judge, range(first, first + trials), min(jobs, trials), tell)
            if blind:
                tallies.occasions.clear()
            labels = {"set": suite, "simulated": True, "seeds": name, "blind": blind}
            title = f"{suite} (simulated, {'' if blind else 'not blind, '}seeds: {name})"
            _show(labels, title, tallies, as_json)


def _show(labels: dict[str, object], title: str, tallies: "Tallies", as_json: bool) -> None:
    from referee.lab.evaluation.costs import costs, fault_costs
    from referee.lab.simulation.play.habits import Habit

    causes = costs(tallies.occasions, list(Habit)) if tallies.occasions else []
    faults = fault_costs(tallies.occasions)
    if as_json:
        traced = {"causes": [asdict(cost) for cost in causes], "faults": faults} if causes else {}
        output.print_json(labels | tallies.figures() | traced)
        return
    output.print_table(title, ("Figure", "Value"), tallies.figures().items())
    output.print_table("Wrong scores, by fault", ("Fault", "Scores"), faults.items())
    columns = "Cause", "Scores", "Deeds", "Misjudged"
    output.print_table("Wrong scores, by cause", columns, map(astuple, causes))
