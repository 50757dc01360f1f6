"""The corner reader: a small CNN that names a card from one corner, and its loss."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.labels import Scene
from referee.lab.training.blocks import CropNet, Residual, conv
from referee.lab.training.corner_samples import CornerCrop, cut_corners
from referee.lab.training.task import Task
from referee.vision import model_io
from referee.vision.model_io import CORNER_PX

CORNERS_A_STEP = 96
COVERED_SHARES = (0.03, 0.15)  # of the corner, from surely not covered to surely covered


def _network() -> nn.Module:
    layers = [conv(3, 32, 2), conv(32, 56, 2), Residual(56)]
    layers += [conv(56, 96, 2), Residual(96), conv(96, 96, 2)]
    features = 96 * (CORNER_PX[0] // 16) * (CORNER_PX[1] // 16)
    return CropNet(layers, features, 192, model_io.CORNER_OUTPUTS)


class CornerTask(Task[Scene]):
    name = "corner"
    example_shape = (2, 3, CORNER_PX[1], CORNER_PX[0])
    free_axes = (0,)
    network = _network

    def losses(self, rng: Rng, deal: Callable[[], Scene]) -> torch.Tensor:
        crops: list[CornerCrop] = []
        while len(crops) < CORNERS_A_STEP:
            crops += cut_corners(rng, deal())
        crops = crops[:CORNERS_A_STEP]
        pictures = model_io.as_input(np.stack([crop.picture for crop in crops]))
        answer = self.model(torch.from_numpy(pictures))
        mark, suit = torch.tensor([(crop.mark, crop.suit) for crop in crops]).T
        covered = torch.tensor(np.interp([c.covered for c in crops], COVERED_SHARES, (0, 1)))
        fix = torch.tensor([crop.fix for crop in crops], dtype=torch.float32)
        is_index, located = mark >= 0, ~fix[:, 0].isnan()

        def choice(columns: slice, truth: torch.Tensor) -> torch.Tensor:
            return functional.cross_entropy(
                answer[is_index, columns], truth[is_index], reduction="sum"
            )

        def chance(logits: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
            return functional.binary_cross_entropy_with_logits(
                logits, truth.float(), reduction="sum"
            )

        slip = functional.smooth_l1_loss(
            answer[located, model_io.CORNER_FIX], fix[located], reduction="sum", beta=0.15
        )
        parts = [
            choice(model_io.CORNER_MARK, mark),
            choice(model_io.CORNER_SUIT, suit),
            chance(answer[:, model_io.IS_INDEX], is_index),
            chance(answer[is_index, model_io.CORNER_COVERED], covered[is_index]) / 2,
            slip / 3,
        ]
        return torch.stack(parts) / CORNERS_A_STEP
