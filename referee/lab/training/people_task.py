"""The people model: a small segmenter that also finds fingertips, and its loss."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.lab.simulation.art.ink import Rng
from referee.lab.training.blocks import Residual, conv
from referee.lab.training.people_scenes import PEOPLE_CELLS, PEOPLE_TILE_PX, PeopleScene
from referee.lab.training.task import Task
from referee.table.geometry import Image
from referee.vision import model_io

PEOPLE_TILES = 24


class PeopleNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(6, 16, 2), conv(16, 32, 2))
        self.coarse = nn.Sequential(
            *(conv(32, 48, 2), Residual(48), Residual(48, 2), Residual(48, 3), Residual(48)),
            nn.Conv2d(48, 32, 1),
            nn.Upsample(scale_factor=2),
        )
        self.merge = Residual(32)
        self.head = nn.Conv2d(32, model_io.PEOPLE_OUTPUTS, 1)

    def forward(self, pairs: torch.Tensor) -> torch.Tensor:
        fine = self.fine(pairs)
        answer: torch.Tensor = self.head(self.merge(fine + self.coarse(fine)))
        return answer


class PeopleTask(Task[PeopleScene]):
    name = "people"
    example_shape = (1, 6, PEOPLE_TILE_PX, PEOPLE_TILE_PX)
    free_axes = (2, 3)
    network = PeopleNet

    def losses(self, rng: Rng, deal: Callable[[], PeopleScene]) -> torch.Tensor:
        scenes = [_varied(rng, deal()) for _ in range(PEOPLE_TILES)]
        pairs = model_io.people_input(
            np.stack([s.frame for s in scenes]), np.stack([s.background for s in scenes])
        )
        inputs = torch.from_numpy(pairs).contiguous(memory_format=torch.channels_last)
        answer = self.model(inputs).float()
        mask = torch.from_numpy(np.stack([s.cover for s in scenes]))[:, None] / 255
        mask = functional.pixel_unshuffle(mask, 2)
        flow = torch.from_numpy(np.stack([s.flow for s in scenes])).permute(0, 3, 1, 2) / 100
        kinds = torch.from_numpy(np.stack([s.kinds for s in scenes])).permute(0, 3, 1, 2) / 255
        x, y = flow.unbind(1)
        flow = torch.stack([x * x - y * y, 2 * x * y], 1)
        on_arm = mask.mean(1, keepdim=True) * flow.norm(dim=1, keepdim=True)
        hands = torch.from_numpy(np.stack([_hand_maps(s.hands) for s in scenes]))
        heat = hands[:, :1]
        near = heat * (heat > 0.15)
        logits = functional.binary_cross_entropy_with_logits

        def near_palms(errors: torch.Tensor) -> torch.Tensor:
            return (errors * near).sum() / (near.sum() + 1)

        palm, holding = answer[:, model_io.PALM, None], answer[:, model_io.HOLDING, None]
        return torch.stack(
            [
                4 * logits(answer[:, model_io.COVER], mask),
                2 * logits(answer[:, model_io.BODY], kinds[:, 0]),
                3 * logits(answer[:, model_io.FACES], (kinds[:, 1] * 3).clamp(0, 1)),
                100 * logits(palm, heat),
                near_palms((answer[:, model_io.TIP_OFFSET] - hands[:, 1:3]).abs()),
                near_palms(logits(holding, hands[:, 5:], reduction="none")),
                near_palms((answer[:, model_io.HEADING] - hands[:, 3:5]).abs()),
                ((answer[:, model_io.FLOW] - flow).abs() * on_arm).sum() / (on_arm.sum() + 1),
            ]
        )


def _hand_maps(hands: Image) -> Image:
    """For each cell and its nearest palm: closeness, offset to the tips, heading, holding."""
    maps = np.zeros((6, PEOPLE_CELLS, PEOPLE_CELLS), np.float32)
    if len(hands):
        palms = hands[:, :2] - hands[:, 2:4] * model_io.PALM_CELLS
        offsets = palms[..., None, None] - np.mgrid[:PEOPLE_CELLS, :PEOPLE_CELLS][::-1]
        distances = (offsets**2).sum(1)
        offsets += (hands[:, :2] - palms)[..., None, None]
        nearest = distances.argmin(0)
        maps[0] = np.exp(-distances.min(0) / 1.4)
        maps[1:3] = np.take_along_axis(offsets, nearest[None, None], 0)[0]
        maps[3:] = hands[nearest, 2:].transpose(2, 0, 1)
    return maps


def _varied(rng: Rng, scene: PeopleScene) -> PeopleScene:
    """Unlike cards, arms may be mirrored: one of the square's eight symmetries."""
    planes = [scene.frame, scene.background, scene.cover, scene.flow, scene.kinds]
    hands = scene.hands.copy()
    for _ in range(2):
        if rng.random() < 0.5:
            planes = [plane[:, ::-1] for plane in planes]
            planes[3] = planes[3] * np.array([-1, 1], np.int8)
            hands[:, 0], hands[:, 2] = PEOPLE_CELLS - 1 - hands[:, 0], -hands[:, 2]
        if rng.random() < 0.5:
            planes = [plane.swapaxes(0, 1) for plane in planes]
            planes[3] = planes[3][..., ::-1]
            hands = hands[:, [1, 0, 3, 2, 4]]
    if rng.random() < 0.3:  # so that no color says "arm"
        order = rng.permutation(3)
        planes[:2] = [plane[..., order] for plane in planes[:2]]
    if rng.random() < 0.1:  # a single photo has no background to compare with
        planes[1] = planes[0]
    return PeopleScene(planes[0], planes[1], planes[2], planes[4], planes[3], hands)
