"""The edger: a small network that finds the open edges of backs, and its loss."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.lab.simulation.art.ink import Rng
from referee.lab.simulation.labels import Scene
from referee.lab.training.blocks import Residual, conv
from referee.lab.training.edge_samples import TILE_PX, cut_edge_tile
from referee.vision import model_io

TILES_A_STEP = 4


class Edger(nn.Module):
    """Fine layers see a hairline or a step in the outline; coarse ones see the whole edge."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), Residual(32))
        self.middle = nn.Sequential(conv(32, 48, 2), Residual(48))
        self.coarse = nn.Sequential(
            conv(48, 80, 2), Residual(80), Residual(80, 2), Residual(80), nn.Conv2d(80, 4 * 48, 1)
        )
        self.middle_again = nn.Sequential(Residual(48), nn.Conv2d(48, 4 * 32, 1))
        self.head = nn.Sequential(Residual(32), nn.Conv2d(32, model_io.EDGER_OUTPUTS, 1))

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        # A shadow takes a share of the light, so it is as plain on a dark back as on a pale one.
        fine = self.fine(torch.log(pictures + 0.12) + 0.7)
        middle = self.middle(fine)
        middle = self.middle_again(middle + functional.pixel_shuffle(self.coarse(middle), 2))
        answer: torch.Tensor = self.head(fine + functional.pixel_shuffle(middle, 2))
        return answer


class EdgerTask:
    name = "edger"
    example_shape = (1, 3, TILE_PX, TILE_PX)
    free_axes = (2, 3)

    def __init__(self) -> None:
        self.model: nn.Module = Edger()

    def losses(self, rng: Rng, deal: Callable[[], Scene]) -> torch.Tensor:
        tiles = [cut_edge_tile(rng, deal()) for _ in range(TILES_A_STEP)]
        pictures = model_io.as_input(np.stack([tile.picture for tile in tiles]))
        answer = self.model(torch.from_numpy(pictures)).float()
        cells = torch.from_numpy(np.stack([tile.cells for tile in tiles]))
        crossed = functional.binary_cross_entropy_with_logits
        found = crossed(answer[:, model_io.EDGE], cells[:, model_io.EDGE], cells[:, -1])
        masks = [model_io.BACKS, model_io.SEAM]
        shown = crossed(answer[:, masks], cells[:, masks])
        at_edges = cells[:, model_io.EDGE] > 0
        said, true = (part.permute(0, 2, 3, 1)[at_edges] for part in (answer, cells))
        weights = true[:, model_io.EDGE] / (true[:, model_io.EDGE].sum() + 100)
        off, inward = said - true[:, :-1], true[:, model_io.EDGE_INWARD]
        offset = off[:, model_io.EDGE_OFFSET]
        errors = (
            0.5 * (offset * inward).sum(1).abs() + 0.12 * offset.abs().sum(1),
            0.4 * (off[:, model_io.EDGE_INWARD] ** 2).sum(1),
            1.5 * off[:, model_io.EDGE_LINE].abs().sum(1),
            0.2
            * crossed(said[:, model_io.EDGE_LONG], true[:, model_io.EDGE_LONG], reduction="none")
            + 2 * off[:, model_io.EDGE_SIZE].abs(),
        )
        return torch.stack([40 * found, 3 * shown, *((weights * e).sum() for e in errors)])

    def for_export(self, model: nn.Module) -> nn.Module:
        return model
