"""The recipe that makes the shipped models, from a seed. Every step resumes where it stopped."""

import json
import math
import os
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
import torch

from referee.errors import BadInputError
from referee.files import shipped
from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.art.library import Library
from referee.lab.simulation.art.packages import installed_library, require_packages
from referee.lab.simulation.busy_scenes import BusySceneMaker
from referee.lab.simulation.labels import Scene
from referee.lab.simulation.scenes import SceneMaker
from referee.lab.training.corner_task import CornerTask
from referee.lab.training.finder_task import FinderTask
from referee.lab.training.finish_scenes import finish_scenes
from referee.lab.training.finish_task import FinishTask
from referee.lab.training.likeness_task import LikenessTask
from referee.lab.training.ordinary_scenes import ordinary_scene
from referee.lab.training.people_scenes import PeopleSceneMaker
from referee.lab.training.people_task import PeopleTask
from referee.lab.training.photos import boxed_photos, with_photos
from referee.lab.training.quantizing import to_eight_bits
from referee.lab.training.reader_task import ReaderTask
from referee.lab.training.real_scenes import real_scene
from referee.lab.training.ribbon_task import RibbonTask
from referee.lab.training.row_scenes import RowSceneMaker
from referee.lab.training.row_weights import lessons_of, write_weights
from referee.lab.training.spotter_task import SpotterTask
from referee.lab.training.task import S, Task
from referee.lab.training.tracer_task import TracerTask
from referee.lab.training.trainer import Trainer

# It draws a stock of art for so many scenes, and gives the function that makes each of them.
Maker: TypeAlias = Callable[[Rng, Library, int], Callable[[], S]]

CARD_SCENES, BUSY_SCENES, ROW_SCENES = 20_000, 8000, 18_000
PEOPLE_SCENES, FINISH_SCENES = 24_000, 10_000
HARSH_SCENES, ORDINARY_SCENES = 150, 400  # that the networks never see, for fitting their odds
SCENE_BATCH, PEOPLE_BATCH = 250, 1000  # scenes from one stock of art
TRAINING_STEPS = {
    "finder": 21_000,
    "reader": 18_500,
    "spotter": 6000,
    "corner": 19_000,
    "tracer": 17_000,
    "ribbon": 39_000,
    "likeness": 17_000,
    "people": 28_000,
    "finish": 11_000,
}
IN_EVERY_FRAME = ("finder", "reader", "spotter", "corner", "people")
TUNING_SHARE = 0.2
FIRST_STEPS = 2000  # after which the card models can put corners on the real photos' boxes


@dataclass
class Recipe:
    _folder: Path
    _photos: Path | None
    _seed: int
    _effort: float
    _tuning: bool  # only the models that read faces are trained, and from the shipped weights on
    _tell: Callable[[str], None]

    def run(self) -> Path:
        """Returns the folder of ONNX files."""
        require_packages()
        if self._photos and not self._photos.is_dir():
            raise BadInputError(f"{self._photos}: no such folder")
        self._claim_folder()
        models = self._folder / "models"
        scenes = self._generated("cards", CARD_SCENES, lambda *how: SceneMaker(*how).scene)
        finder, reader = self._trainer(FinderTask), self._trainer(ReaderTask)
        real: list[Scene] = []
        if self._photos:
            for trainer in () if self._tuning else (finder, reader):
                self._train(trainer, scenes, [], FIRST_STEPS)
            real = self._stocked("real", partial(self._real_scenes, self._photos))
        self._train(finder, scenes, [scene for scene in real if scene.complete])
        busy = self._generated("busy", BUSY_SCENES, lambda *how: BusySceneMaker(*how).scene)
        self._train(reader, scenes + busy, real)
        self._train(self._trainer(SpotterTask), busy, [scene for scene in real if scene.complete])
        self._train(self._trainer(CornerTask), busy, real)
        if self._tuning:
            return models
        self._for_rows(models)
        people = self._generated(
            "people", PEOPLE_SCENES, lambda *how: PeopleSceneMaker(*how).scene, PEOPLE_BATCH
        )
        self._train(self._trainer(PeopleTask), people, [])
        finishes = self._generated(
            "finishes", FINISH_SCENES, lambda rng, art, _: partial(next, finish_scenes(rng, art))
        )
        self._train(self._trainer(FinishTask), finishes, [])
        return models

    def _for_rows(self, models: Path) -> None:
        rows = self._generated(
            "rows", ROW_SCENES + HARSH_SCENES, lambda *how: RowSceneMaker(*how).scene
        )
        unseen = min(self._scaled(HARSH_SCENES), len(rows) // 2)
        for task in (TracerTask, RibbonTask, LikenessTask):
            self._train(self._trainer(task), rows[:-unseen], [])
        usual = self._generated(
            "usual", ORDINARY_SCENES, lambda rng, art, _: partial(ordinary_scene, rng, art)
        )
        self._tell("ribbon: fitting its odds")
        os.environ["REFEREE_MODELS"] = str(models)
        ordinary, harsh = (
            [lesson for scene in scenes for lesson in lessons_of(scene)]
            for scenes in (usual, rows[-unseen:])
        )
        write_weights(ordinary, harsh, models / "ribbon.json")

    def _claim_folder(self) -> None:
        """A folder holds one run, so that resuming never mixes two."""
        run = {
            "format": 1,
            "seed": self._seed,
            "effort": self._effort,
            "photos": bool(self._photos),
        } | ({"tuning": True} if self._tuning else {})
        path = self._folder / "run.json"
        if path.exists() and (earlier := path.read_text("utf-8")) != json.dumps(run):
            raise BadInputError(
                f"{self._folder} holds another run, {earlier}; choose another --out"
            )
        path.write_text(json.dumps(run), "utf-8")

    @cached_property
    def _library(self) -> Library:
        library = installed_library()
        return with_photos(library, self._photos) if self._photos else library

    def _scaled(self, amount: int) -> int:
        return max(4, math.ceil(amount * self._effort * (TUNING_SHARE if self._tuning else 1)))

    def _trainer(self, task: Callable[[], Task[S]]) -> Trainer[S]:
        torch.manual_seed(self._seed)
        made = task()
        start = shipped("models") / f"{made.name}.onnx" if self._tuning else None
        trainer = Trainer(made, self._folder, self._seed, start)
        if trainer.step:
            self._tell(f"{trainer.name}: resuming at step {trainer.step}")
        return trainer

    def _train(
        self, trainer: Trainer[S], generated: list[S], real: list[S], until: int | None = None
    ) -> None:
        steps = self._scaled(TRAINING_STEPS[trainer.name])
        trainer.train(generated, real, self._scaled(until) if until else steps, steps, self._tell)
        path = trainer.export(self._folder / "models")
        if trainer.name in IN_EVERY_FRAME:
            to_eight_bits(path, trainer.samples(generated))

    def _generated(
        self, kind: str, total: int, maker: Maker[S], batch: int = SCENE_BATCH
    ) -> list[S]:
        total = self._scaled(total)

        def make(number: int) -> list[S]:
            self._tell(f"{kind}: making scenes, {number * batch} of {total}")
            count = min(batch, total - number * batch)
            scene = maker(np.random.default_rng([self._seed, number]), self._library, count)
            return [scene() for _ in range(count)]

        batches = range(math.ceil(total / batch))
        return [
            scene for n in batches for scene in self._stocked(f"{kind}-{n:04}", partial(make, n))
        ]

    def _real_scenes(self, photos: Path) -> list[Scene]:
        self._tell("labelling the real photos")
        os.environ["REFEREE_MODELS"] = str(
            shipped("models") if self._tuning else self._folder / "models"
        )
        return [scene for scene in map(real_scene, boxed_photos(photos)) if scene]

    def _stocked(self, name: str, make: Callable[[], list[S]]) -> list[S]:
        path = self._folder / "scenes" / f"{name}.pickle"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            draft = path.with_suffix(".part")
            draft.write_bytes(pickle.dumps(make()))
            draft.replace(path)
        scenes: list[S] = pickle.loads(path.read_bytes())
        return scenes
