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


def standardized(crops: torch.Tensor) -> torch.Tensor:
    """Each crop with the same brightness and contrast."""
    centered = crops - crops.mean((1, 2, 3), keepdim=True)
    return centered / (centered.abs().mean((1, 2, 3), keepdim=True) + 0.02)


def in_ratios(pictures: torch.Tensor) -> torch.Tensor:
    """A shadow takes a share of the light, so by logarithms it is the same on dark and on pale."""
    return torch.log(pictures + 0.08) + 0.8


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.conv = conv(channels, channels, dilation=dilation)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.add(features, self.conv(features))
