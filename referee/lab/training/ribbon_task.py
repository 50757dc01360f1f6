"""The ribbon reader: a small network that finds the cards along a straight row, and its loss."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.lab.simulation.art.ink import Rng
from referee.lab.training.blocks import Residual, conv, in_ratios
from referee.lab.training.ribbon_samples import IGNORED, LENGTH_PX, cut_ribbons
from referee.lab.training.row_scenes import RowScene
from referee.lab.training.task import Task
from referee.vision import model_io
from referee.vision.model_io import RIBBON_PX

RIBBON_SCENES = 6


def _lengthwise(inputs: int, outputs: int, kernel: tuple[int, int], dilation: int = 1) -> nn.Module:
    padding = 0, kernel[1] // 2 * dilation
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, 1, padding, (1, dilation), bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class RibbonReader(nn.Module):
    """Fine layers see a hairline or a step in the outline. Long ones compare it with the row."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            conv(3, 16, (2, 1)), conv(16, 32, 2), Residual(32), conv(32, 48, (2, 1)), Residual(48)
        )
        self.coarse = nn.Sequential(conv(48, 64, 2), Residual(64), Residual(64, 2))
        self.fine_across = _lengthwise(48, 64, (RIBBON_PX // 8, 1))
        self.coarse_across = _lengthwise(64, 128, (RIBBON_PX // 16, 1))
        self.along = nn.ModuleList(_lengthwise(128, 128, (1, 3), d) for d in (1, 2, 4, 8, 16, 3, 1))
        self.finer = nn.ConvTranspose2d(128, 64, (1, 2), (1, 2))
        self.head = nn.Sequential(
            _lengthwise(64, 96, (1, 5)), nn.Conv2d(96, model_io.RIBBON_OUTPUTS, 1)
        )

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        fine = self.fine(in_ratios(pictures))
        row = self.coarse_across(self.coarse(fine))
        for layer in self.along:
            row = row + layer(row)
        answer: torch.Tensor = self.head(self.fine_across(fine) + self.finer(row))
        return answer[:, :, 0]


class RibbonTask(Task[RowScene]):
    name = "ribbon"
    example_shape = (1, 3, RIBBON_PX, LENGTH_PX)
    free_axes = (3,)
    network = RibbonReader

    def losses(self, rng: Rng, deal: Callable[[], RowScene]) -> torch.Tensor:
        samples = [sample for _ in range(RIBBON_SCENES) for sample in cut_ribbons(rng, deal())]
        pictures = model_io.as_input(np.stack([sample.picture for sample in samples]))
        said = self.model(torch.from_numpy(pictures)).float().transpose(1, 2).flatten(0, 1)
        true = torch.from_numpy(np.concatenate([sample.cells for sample in samples]))
        classes = torch.from_numpy(np.concatenate([sample.classes for sample in samples]))
        known, true = ~true.isnan(), true.nan_to_num()
        crossed = functional.binary_cross_entropy_with_logits(said, true, reduction="none")
        crossed, off = ((errors * known).mean(0) for errors in (crossed, (said - true).abs()))
        shown, beneath = (
            functional.cross_entropy(said[:, part], wanted, ignore_index=IGNORED, reduction="none")
            for part, wanted in zip((model_io.SHOWN, model_io.BENEATH), classes.T, strict=True)
        )
        return torch.stack(
            [
                20 * crossed[model_io.EDGE],
                0.5 * off[model_io.EDGE_OFFSET] + off[model_io.EDGE_SHAPE].sum(),
                2 * crossed[model_io.EDGE_OPENS],
                3 * shown.mean(),
                3 * beneath.mean(),
                0.5 * crossed[[model_io.SIDEWAYS, model_io.GLARE]].sum(),
            ]
        )
