"""The likeness model: a small network that tells whether two strips are of one deck."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.capture.photos import picture_of
from referee.lab.simulation import optics
from referee.lab.simulation.art import ink
from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.training.blocks import Residual, conv, in_ratios
from referee.lab.training.row_scenes import NO_DECK, ROW_SCENE_PX, RowScene, relit
from referee.lab.training.task import Task
from referee.table.geometry import Image
from referee.vision import model_io
from referee.vision.backs.likeness import cut_strip, rim_of, strips_of
from referee.vision.model_io import LIKENESS_AXES, STRIP_PX, TELLING_AXES

STRIPS_A_STEP = 112
STRIPS_A_SCENE = 14


class Likeness(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            conv(4, 16), conv(16, 32, 2), Residual(32), conv(32, 64, 2), Residual(64)
        )
        self.head = nn.Sequential(
            nn.Linear(64 * (STRIP_PX[1] // 4 + 1), 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
            nn.Linear(160, LIKENESS_AXES + 1),
        )

    def forward(self, strips: torch.Tensor) -> torch.Tensor:
        shows = strips[:, 3:]
        features = self.features(torch.cat([in_ratios(strips[:, :3]) * shows, shows], 1))
        pooled = torch.cat([features.mean(3).flatten(1), features.amax((2, 3))], 1)
        answer = self.head(pooled)
        return torch.cat([answer[:, :-1] * 0.3, answer[:, -1:] * 0.5 - 1.5], 1)


class LikenessTask(Task[RowScene]):
    name = "likeness"
    example_shape = (1, 4, *STRIP_PX[::-1])
    free_axes = (0,)
    network = Likeness

    def losses(self, rng: Rng, deal: Callable[[], RowScene]) -> torch.Tensor:
        found: list[tuple[Image, int, int]] = []
        while len(found) < STRIPS_A_STEP:
            found += [(strip, deck, len(found)) for strip, deck in _strips(rng, deal())]
        strips, *numbers = zip(*found[:STRIPS_A_STEP], strict=True)
        decks, scenes = torch.tensor(numbers)
        looks = self.model(torch.from_numpy(model_io.as_input(np.stack(strips)))).float()
        variance = looks[:, -1:].exp() + looks[:, -1].exp()
        apart = ((looks[:, None, :-1] - looks[:, :-1]) ** 2).sum(2)
        odds = -apart / variance / 2 - TELLING_AXES / 2 * variance.log()
        beside = scenes[:, None] == scenes
        same = beside & (decks[:, None] == decks)
        # The decks at one table are far fewer than the rest, and more often alike.
        pairs = same & ~torch.eye(len(same), dtype=torch.bool), beside & ~same, ~beside
        return torch.stack(
            [
                weight * (functional.softplus(way * odds) * mask).sum() / (mask.sum() + 1)
                for mask, way, weight in zip(pairs, (-1, 1, 1), (4, 2, 2), strict=True)
            ]
        )


def _strips(rng: Rng, scene: RowScene) -> Iterator[tuple[Image, int]]:
    """Some of a scene's strips, and some from its decks' backs as they might be enrolled."""
    cards = [card for card in scene.cards if card.counted]
    backs = [
        (card, over if over and over.row == card.row else None)
        for card, over in zip(cards, [*cards[1:], None], strict=False)
        if card.deck != NO_DECK
        and ((card.corners[:2] > 0) & (card.corners[:2] < ROW_SCENE_PX)).all()
    ]
    if not backs:
        return
    picture, decks = relit(rng, scene.picture()), set()
    for index in rng.permutation(len(backs))[:STRIPS_A_SCENE]:
        card, over = backs[index]
        slip = np.linalg.norm(card.corners[1] - card.corners[0]) * pick(rng, [0.005, 0.01, 0.02])
        corners = np.roll(card.corners, 0 if over else rng.integers(4), 0)
        rim = rim_of(corners) + rng.normal(0, slip, (2, 2))[[0, 1, 1, 0]]
        rim[2:] += (rim[2:] - rim[1::-1]) * rng.normal(0, 0.12)
        edge = over.corners[:2] + rng.normal(0, slip, (2, 2)) if over else None
        decks.add(card.deck)
        yield cut_strip(picture, rim, edge), card.deck
    for deck in decks:
        back = picture_of(scene.backs[deck])
        if rng.random() < 0.6:
            small = ink.resized(back, *np.multiply(back.shape[1::-1], rng.uniform(0.45, 1)))
            back = relit(rng, optics.through_lens(rng, optics.lit(rng, small, 0.5), 0.6))
        back = cv2.resize(back, (round(rng.uniform(112, 128)), 176))
        strips = strips_of(back)
        yield from ((strips[side], deck) for side in rng.permutation(4)[:2])
