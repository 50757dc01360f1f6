"""The finish model: a small network that tells who brings a card to one pile, and when."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.lab.simulation.art.ink import Rng
from referee.lab.training.blocks import in_ratios
from referee.lab.training.finish_scenes import FinishScene
from referee.lab.training.task import Task
from referee.table.geometry import Image
from referee.vision import model_io
from referee.vision.model_io import ARRIVING, BROUGHT_WITHIN_S, FINISH_FPS, RINGS_MM, SPOKES
from referee.vision.reel import APART_MOMENTS

CLIPS_A_STEP, MOMENTS = 6, 56
CHANNELS = 64


class Around(nn.Module):
    """A convolution whose last axis is a circle."""

    def __init__(
        self, inputs: int, outputs: int, stride: tuple[int, int] = (1, 1), dilation: int = 1
    ) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(inputs, outputs, 3, stride, (dilation, 0), (dilation, 1), bias=False),
            nn.BatchNorm2d(outputs),
            nn.ReLU(inplace=True),
        )

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        closed = torch.cat([features[..., -1:], features, features[..., :1]], 3)
        return torch.as_tensor(self.layers(closed))


class OverTime(nn.Module):
    """Each spoke hears of its neighbours, and of what happens on any other."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.anywhere = nn.Conv2d(CHANNELS, CHANNELS, 1)
        self.nearby = Around(CHANNELS, CHANNELS, dilation=dilation)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        heard = features + self.anywhere(features.amax(3, keepdim=True))
        return torch.add(features, self.nearby(heard))


class Finish(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.each_moment = nn.Sequential(
            Around(8, 32, (2, 2)), Around(32, 32, (2, 1)), Around(32, 48, (2, 1))
        )
        self.along_spokes = nn.Sequential(
            nn.Conv2d(48, CHANNELS, (len(RINGS_MM) // 8, 1), bias=False), nn.BatchNorm2d(CHANNELS)
        )
        self.seats = nn.Conv2d(1, CHANNELS, (1, 9), (1, 2), (0, 4), padding_mode="circular")
        self.over_time = nn.Sequential(*map(OverTime, (1, 1, 2, 4, 8, 2, 1)))
        self.head = nn.Conv2d(CHANNELS, model_io.FINISH_OUTPUTS, 1)

    def forward(self, clips: torch.Tensor) -> torch.Tensor:
        """What moves, and what differs from the rest of the clip, tells on any table."""
        colors, count = in_ratios(clips[:, :, :3]), clips.shape[0]
        unusual = colors - colors.mean(1, keepdim=True)
        change = colors - torch.cat([colors[:, :1], colors[:, :-1]], 1)
        moving = (change.abs().mean(2, keepdim=True) + 1e-3).sqrt()
        light = colors.mean(2, keepdim=True) - colors.mean((1, 2, 3, 4), keepdim=True)
        pictures = torch.cat([2 * unusual, 3 * change, 2 * moving, light], 2).flatten(0, 1)
        found = self.along_spokes(self.each_moment(pictures))
        features = found.reshape(count, -1, CHANNELS, SPOKES // 2).transpose(1, 2)
        return torch.as_tensor(
            self.head(self.over_time(features + self.seats(clips[:, :1, 3, :1]))) - 3
        )


class FinishTask(Task[FinishScene]):
    name = "finish"
    example_shape = (1, MOMENTS, 4, len(RINGS_MM), SPOKES)
    free_axes = (1,)
    network = Finish

    def losses(self, rng: Rng, deal: Callable[[], FinishScene]) -> torch.Tensor:
        scenes = [deal() for _ in range(CLIPS_A_STEP)]
        clips, towards, places = zip(*(_sample(rng, scene) for scene in scenes), strict=True)
        answers = self.model(torch.from_numpy(np.stack(clips))).float()
        losses = []
        for scene, answer, toward, at in zip(scenes, answers, towards, places, strict=True):
            by_seat = (answer[None] * torch.from_numpy(toward)[:, None, None]).sum(3)
            losses.append(_losses(rng, scene, by_seat, at))
        return torch.stack(losses).mean(0)


def _sample(rng: Rng, scene: FinishScene) -> tuple[Image, Image, list[float]]:
    """A clip of another pace, size and color, its seats' spokes, and when each card came."""
    step_s = rng.uniform(0.65, 1.25) / FINISH_FPS
    start = rng.uniform(*sorted((scene.times[0], scene.times[-1] - MOMENTS * step_s)))
    turn, way = int(rng.integers(SPOKES)), int(rng.choice([-1, 1]))
    kept = rng.random(len(scene.times)) > 0.25 * (rng.random() < 0.15)
    rings = np.interp(RINGS_MM * np.exp(rng.normal(0, 0.15)), RINGS_MM, np.arange(len(RINGS_MM)))
    rings = np.rint(rings + rng.uniform(-0.4, 0.4)).astype(int)
    spokes = (np.arange(SPOKES) - turn) * way % SPOKES
    pictures = scene.pictures[kept].take(rings, 1).take(spokes, 2)
    bearings = scene.bearings * way + turn * 2 * np.pi / SPOKES
    moments = start + step_s * np.arange(MOMENTS)
    clip = model_io.finish_input(scene.times[kept], pictures, moments, bearings)
    colors = rng.permutation(3) if rng.random() < 0.5 else np.arange(3)
    gains = np.exp(rng.normal(-0.1, 0.25) + rng.normal(0, 0.1, (3, 1, 1))).astype(np.float32)
    clip[:, :3] = (clip[:, colors] ** np.float32(rng.uniform(0.6, 1.5)) * gains).clip(0, 1)
    places = [(one.t - start) / step_s for one in scene.brought]
    return clip, model_io.toward(bearings, SPOKES // 2), places


def _losses(rng: Rng, scene: FinishScene, said: torch.Tensor, places: list[float]) -> torch.Tensor:
    """`said` is by seat, channel and moment. Just beside a card's coming, either answer will do."""
    within, timing = BROUGHT_WITHIN_S * FINISH_FPS, torch.zeros(())
    away = torch.full((len(said), 2, MOMENTS), torch.inf)
    for one, place in zip(scene.brought, places, strict=True):
        kind = model_io.LAID if one.stayed else model_io.BEATEN
        apart = (torch.arange(MOMENTS) - place).abs()
        away[one.seat, kind] = away[one.seat, kind].minimum(apart)
        if 0 < place < MOMENTS - 1:
            near = (
                torch.arange(MOMENTS) - place - rng.uniform(-within, within)
            ).abs() <= APART_MOMENTS
            chances = said[one.seat, ARRIVING][near].log_softmax(0)
            timing = timing - (chances * (1 - apart[near]).clamp(0)).sum()
    misfit = functional.binary_cross_entropy_with_logits(
        said[:, :2], (away < within).float(), reduction="none"
    )
    counted = (away < within * 2 / 3) | (away > within * 3 / 2)
    return torch.cat([(misfit * counted).sum((0, 2)) / within, timing[None]])
