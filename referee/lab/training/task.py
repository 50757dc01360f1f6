"""What the training loop needs to know of a model."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

import torch
from torch import nn

from referee.lab.simulation.art.ink import Rng

S = TypeVar("S")  # the kind of scene that a task learns from


class Task(ABC, Generic[S]):
    name: ClassVar[str]
    example_shape: ClassVar[tuple[int, ...]]
    free_axes: ClassVar[tuple[int, ...]]  # of the input: those that may have any length
    network: ClassVar[Callable[[], nn.Module]]

    def __init__(self) -> None:
        self.model = type(self).network()

    @abstractmethod
    def losses(self, rng: Rng, deal: Callable[[], S]) -> torch.Tensor:
        """Of one step, on samples that it cuts from the scenes that it is dealt."""

    def for_export(self, model: nn.Module) -> nn.Module:
        return model
