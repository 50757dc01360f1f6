"""Layers shared by the models that are not Ultralytics' own."""

import torch
from torch import nn


def conv(
    inputs: int, outputs: int, stride: int | tuple[int, int] = 1, dilation: int = 1
) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def in_ratios(pictures: torch.Tensor) -> torch.Tensor:
    """A shadow takes a share of the light, so by logarithms it is the same on dark and on pale."""
    return torch.log(pictures + 0.08) + 0.8


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.conv = conv(channels, channels, dilation=dilation)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.add(features, self.conv(features))


class CropNet(nn.Module):
    """Convolutions that leave so many `features` of a crop, a layer of `width`, and a head."""

    def __init__(
        self, convolutions: list[nn.Module], features: int, width: int, outputs: int
    ) -> None:
        super().__init__()
        hidden = nn.Linear(features, width, bias=False), nn.BatchNorm1d(width), nn.ReLU(True)
        self.layers = nn.Sequential(*convolutions, nn.Flatten(), *hidden)
        self.head = nn.Linear(width, outputs)

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        """Each crop first gets the same brightness and contrast."""
        centered = crops - crops.mean((1, 2, 3), keepdim=True)
        features = self.layers(centered / (centered.abs().mean((1, 2, 3), keepdim=True) + 0.02))
        with torch.autocast("cpu", enabled=False):
            answer: torch.Tensor = self.head(features.float())
        return answer
