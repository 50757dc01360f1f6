"""`referee train`."""

import importlib.util
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.errors import BadInputError


def train(
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Scenes, checkpoints and models/.")
    ] = Path("runs"),
    photos: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Real photos to learn from too.")
    ] = None,
    seed: options.Seed = 0,
    effort: Annotated[
        float, typer.Option(min=0.0001, max=100, help="The share of the full recipe.")
    ] = 1.0,
    tune: Annotated[
        bool, typer.Option("--tune", help="Only teach the shipped models more faces.")
    ] = False,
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
    models = Recipe(out, photos, seed, effort, tune, output.tell).run()
    output.say(f"The models are in {models}. Set REFEREE_MODELS to that folder to use them.")
