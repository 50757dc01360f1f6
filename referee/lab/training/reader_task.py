"""The reader: a small CNN that names the card in a crop, and its loss."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.labels import Scene
from referee.lab.training.blocks import CropNet, Residual, conv
from referee.lab.training.samples import Crop, cut_crops
from referee.lab.training.task import Task
from referee.vision import model_io
from referee.vision.model_io import CROP_PX, Kind

CROPS_A_STEP = 64


def _network() -> nn.Module:
    layers = [conv(3, 32, 2), conv(32, 48, 2), Residual(48)]
    layers += [conv(48, 96, 2), Residual(96), Residual(96)]
    layers += [conv(96, 144, 2), Residual(144), conv(144, 64)]
    features = 64 * (CROP_PX[0] // 16) * (CROP_PX[1] // 16)
    return CropNet(layers, features, 256, model_io.READER_OUTPUTS)


class ReaderTask(Task[Scene]):
    name = "reader"
    example_shape = (2, 3, CROP_PX[1], CROP_PX[0])
    free_axes = (0,)
    network = _network

    def losses(self, rng: Rng, deal: Callable[[], Scene]) -> torch.Tensor:
        crops: list[Crop] = []
        while len(crops) < CROPS_A_STEP:
            crops += cut_crops(rng, deal())
        crops = crops[:CROPS_A_STEP]
        answer = self.model(
            torch.from_numpy(model_io.as_input(np.stack([c.picture for c in crops])))
        )
        mark, suit = torch.tensor([c.index.columns if c.index else (-1, -1) for c in crops]).T
        kind = torch.tensor([int(crop.kind) for crop in crops])
        covered = torch.tensor([crop.covered for crop in crops], dtype=torch.float32)
        hidden = torch.tensor([crop.hidden for crop in crops], dtype=torch.float32)
        corners = torch.tensor(np.stack([crop.corners.ravel() for crop in crops])).float()
        legible, is_card, located = mark >= 0, kind <= Kind.BACK, ~corners[:, 0].isnan()
        is_covered = ((covered - model_io.TOP_MOST_COVERED) / 0.08 + 0.5).clamp(0, 1)

        def choice(logits: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
            return functional.cross_entropy(logits, truth, reduction="sum", label_smoothing=0.005)

        def share(column: int, truth: torch.Tensor) -> torch.Tensor:
            return functional.binary_cross_entropy_with_logits(
                answer[is_card, column], truth[is_card], reduction="sum"
            )

        slip = functional.smooth_l1_loss(
            answer[located, model_io.CORNERS], corners[located], reduction="sum", beta=0.15
        )
        parts = [
            choice(answer[legible][:, model_io.MARK], mark[legible]),
            choice(answer[legible][:, model_io.SUIT], suit[legible]),
            choice(answer[:, model_io.KIND], kind),
            share(model_io.COVERED, is_covered),
            share(model_io.HIDDEN, hidden),
            slip / 6,
        ]
        return torch.stack(parts) / CROPS_A_STEP
