"""`referee simulate`, `referee evaluate` and `referee train`."""

import importlib.util
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError
from referee.game.rules import MOST_SEATS

Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]


def simulate(
    folder: Annotated[
        Path, typer.Argument(help="Gets hand.mp4, table.toml, the backs and truth.json.")
    ],
    players: Annotated[int, typer.Option(min=2, max=MOST_SEATS)] = 4,
    hands: Annotated[int, typer.Option(min=1, max=20)] = 1,
    seed: Seed = 0,
    messy: Annotated[
        bool, typer.Option("--messy", help="Slid piles, resting arms, fouls.")
    ] = False,
    round_table: Annotated[
        bool, typer.Option("--round", help="A round table, not a long one.")
    ] = False,
    tilt: Annotated[
        int, typer.Option(min=0, max=35, help="The camera's degrees off vertical.")
    ] = 6,
    faces: Annotated[
        str | None, typer.Option(help="A deck of gnome-cards-data, such as tigullio.")
    ] = None,
    rules: options.Rules = None,
) -> None:
    """Film bots playing, with the truth beside the video."""
    from referee.lab.simulation.shoot import Script, shoot

    script = Script(
        seed,
        players,
        hands,
        messy,
        round_table,
        tilt,
        faces,
        options.house_rules(rules, None, None),
    )
    if folder.is_dir() and any(folder.iterdir()):
        raise BadInputError(f"{folder}: the folder is not empty")
    options.make_folder(folder)
    shoot(script, folder, lambda frames, seconds: output.with_progress(frames, seconds, "Filming"))
    output.say(f"Try: referee watch {folder / 'hand.mp4'} --table {folder / 'table.toml'}")


def evaluate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[HAND.zip]...", help="Corrected hands, in place of simulation."),
    ] = None,
    scenes: Annotated[int, typer.Option(min=0, help="How many photos of faces.")] = 300,
    spreads: Annotated[int, typer.Option(min=0, help="How many photos of a spread.")] = 200,
    hands: Annotated[int, typer.Option(min=0, help="How many filmed hands.")] = 30,
    seed: Annotated[int, typer.Option(min=0, help="The first trial's seed.")] = 6000,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="Processes to use.")] = 2,
    misses: Annotated[bool, typer.Option("--misses", help="Name each miss on stderr.")] = False,
    as_json: options.Json = False,
) -> None:
    """Measure the referee on saved hands, or on simulated photos and hands (most of an hour)."""
    from referee.lab.evaluation.faces import judge_faces
    from referee.lab.evaluation.hands import judge_hand
    from referee.lab.evaluation.saved import judge_saved
    from referee.lab.evaluation.spreads import judge_spread
    from referee.lab.evaluation.suites import run_suite

    def show(suite: str, figures: dict[str, int], simulated: bool | None) -> None:
        if as_json:
            output.print_json({"set": suite, "simulated": simulated, **figures})
        else:
            title = suite + " (simulated)" * bool(simulated)
            output.print_table(title, ("Figure", "Value"), figures.items())

    tell = output.tell if misses else lambda _: None
    if files:
        show("saved hands", run_suite(judge_saved, files, min(jobs, len(files)), tell), None)
        return
    for suite, judge, trials in (
        ("faces", judge_faces, scenes),
        ("spreads", judge_spread, spreads),
        ("hands", judge_hand, hands),
    ):
        if trials:
            show(suite, run_suite(judge, range(seed, seed + trials), jobs, tell), True)


def train(
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Scenes, checkpoints and models/.")
    ] = Path("runs"),
    photos: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Real photos to learn from too.")
    ] = None,
    seed: Seed = 0,
    effort: Annotated[
        float, typer.Option(min=0.0001, max=100, help="The share of the full recipe.")
    ] = 1.0,
    list_art: Annotated[
        bool, typer.Option("--list-art", help="Print the Debian packages needed.")
    ] = False,
) -> None:
    """Rebuild the models from a seed. Run it again to resume. Needs the `train` extra."""
    from referee.lab.simulation.art.packages import PACKAGES

    if list_art:
        output.say(" ".join(PACKAGES))
        return
    if not all(map(importlib.util.find_spec, ("torch", "ultralytics", "onnx"))):
        raise BadInputError(
            'training needs the train extra; in the project, run: pip install ".[train]"'
        )
    from referee.lab.training.recipe import Recipe

    options.make_folder(out)
    models = Recipe(out, photos, seed, effort, output.tell).run()
    output.say(f"The models are in {models}. Set REFEREE_MODELS to that folder to use them.")
