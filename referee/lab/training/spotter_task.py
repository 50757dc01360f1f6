"""The spotter: a small network that finds every index in a picture, and its loss."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.labels import Scene
from referee.lab.training.blocks import Residual, conv
from referee.lab.training.corner_samples import SPOT_TILE_PX, cut_spot_tiles
from referee.lab.training.task import Task
from referee.vision import model_io

SPOTTER_SCENES, TILES_A_SCENE = 8, 3


def _network() -> nn.Module:
    return nn.Sequential(
        *(conv(3, 16, 2), conv(16, 32, 2), conv(32, 48, 2)),
        *(Residual(48), Residual(48, 2), Residual(48)),
        nn.Conv2d(48, model_io.SPOTTER_OUTPUTS, 1),
    )


class SpotterTask(Task[Scene]):
    name = "spotter"
    example_shape = (1, 3, SPOT_TILE_PX, SPOT_TILE_PX)
    free_axes = (2, 3)
    network = _network

    def losses(self, rng: Rng, deal: Callable[[], Scene]) -> torch.Tensor:
        tiles = [
            t for _ in range(SPOTTER_SCENES) for t in cut_spot_tiles(rng, deal(), TILES_A_SCENE)
        ]
        pictures = model_io.as_input(np.stack([tile.picture for tile in tiles]))
        answer = self.model(torch.from_numpy(pictures)).float()
        cells = torch.from_numpy(np.stack([tile.cells for tile in tiles]))
        near, counts = cells[:, :1], cells[:, 1:2]

        def near_indices(errors: torch.Tensor) -> torch.Tensor:
            return (errors.abs() * near).sum() / (near.sum() + 1)

        found = functional.binary_cross_entropy_with_logits(
            answer[:, model_io.SPOT, None], near, counts
        )
        offsets = near_indices(answer[:, model_io.SPOT_OFFSET] - cells[:, 2:4])
        turns = near_indices(answer[:, model_io.SPOT_TURN] - cells[:, 4:])
        return torch.stack([60 * found, offsets, 1.5 * turns])
