"""The finder: an Ultralytics oriented-box YOLO, its loss and its export."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from ultralytics.cfg import get_cfg
from ultralytics.nn.tasks import OBBModel
from ultralytics.utils.loss import v8OBBLoss

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.labels import Scene
from referee.lab.training.samples import FINDER_TILE_PX, cut_tile
from referee.lab.training.task import Task
from referee.vision.model_io import Shape, as_input

FINDER_TILES = 16

# One output level, since the picture is always scaled to a known card size first. Plain
# bottlenecks and ReLU train about twice as fast on a CPU as the stock blocks with SiLU.
ARCHITECTURE = {
    "nc": len(Shape),
    "activation": "torch.nn.ReLU(inplace=True)",
    "backbone": [
        [-1, 1, "Conv", [16, 3, 2]],
        [-1, 1, "Conv", [32, 3, 2]],
        [-1, 1, "Bottleneck", [32]],
        [-1, 1, "Conv", [64, 3, 2]],
        [-1, 1, "Bottleneck", [64]],
        [-1, 1, "Conv", [96, 3, 2]],
        [-1, 2, "Bottleneck", [96]],
        [-1, 1, "SPPF", [96, 5]],
    ],
    "head": [
        [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
        [[-1, 4], 1, "Concat", [1]],
        [-1, 1, "Conv", [64, 1, 1]],
        [-1, 1, "Bottleneck", [64]],
        [[-1], 1, "OBB", [len(Shape), 1]],
    ],
}


class FinderTask(Task[Scene]):
    name = "finder"
    example_shape = (1, 3, FINDER_TILE_PX, FINDER_TILE_PX)
    free_axes = (2, 3)

    def __init__(self) -> None:
        model = OBBModel(dict(ARCHITECTURE), verbose=False)
        model.args = get_cfg(overrides={"cls": 1.5})  # an exact count matters more than tight boxes
        self._criterion = v8OBBLoss(model, tal_topk=6)
        self.model = model

    def losses(self, rng: Rng, deal: Callable[[], Scene]) -> torch.Tensor:
        tiles = [cut_tile(rng, deal()) for _ in range(FINDER_TILES)]
        rows = [(index, *box) for index, tile in enumerate(tiles) for box in tile.boxes]
        table = torch.tensor(rows, dtype=torch.float32).reshape(-1, 7)
        table[:, 2:6] /= FINDER_TILE_PX
        outputs = self.model(torch.from_numpy(as_input(np.stack([t.picture for t in tiles]))))
        with torch.autocast("cpu", enabled=False):
            exact = {key: outputs[key].float() for key in ("boxes", "scores", "angle")}
            truth = {"batch_idx": table[:, 0], "cls": table[:, 1], "bboxes": table[:, 2:]}
            losses: torch.Tensor = self._criterion.loss({**outputs, **exact}, truth)[0]
        return losses / FINDER_TILES

    def for_export(self, model: nn.Module) -> nn.Module:
        """The output is (1, 9, cells): x, y, width, height, a score for each Shape, angle."""
        head = list(model.get_submodule("model"))[-1]  # type: ignore[call-overload]
        head.export, head.dynamic, head.format = True, True, "onnx"
        return model
