"""One training loop for all the models, with checkpoints and ONNX export.

Ultralytics' own trainer wants a dataset on disk and trains in float32. This loop cuts fresh
samples at every step and uses bfloat16 where the processor has it.
"""

import copy
import math
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Generic

import numpy as np
import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from referee.lab.simulation.art.ink import Rng, pick
from referee.lab.training.muon import Muon
from referee.lab.training.task import S, Task
from referee.lab.training.unfolding import unfold
from referee.table.geometry import Image

PEAK_RATE, TUNING_RATE = 3e-3, 3e-4
WARM_UP_STEPS = 150
COOLING_SHARE = 0.45
CHECKPOINT_EVERY_S = 60
REAL_SHARE = 0.15
SAMPLE_PIXELS = 3_000_000  # of inputs, for setting the ranges of 8-bit layers


class Trainer(Generic[S]):
    """Picks up from the checkpoint in `folder`, if there is one. Otherwise, from `start`."""

    def __init__(self, task: Task[S], folder: Path, seed: int, start: Path | None) -> None:
        self._start, self._rate = start, TUNING_RATE if start else PEAK_RATE
        self._task, self._seed, self.name = task, seed, task.name
        self._checkpoint = folder / f"{task.name}.pt"
        model = task.model.to(memory_format=torch.channels_last)
        weights = [p for p in model.parameters() if p.requires_grad]
        hidden = [p for p in weights if p.ndim > 1 and len(p) >= 32 and p[0].numel() > 64]
        others = [p for p in weights if all(p is not q for q in hidden)]
        self._optimizers = [Muon(hidden), torch.optim.AdamW(others, weight_decay=0)]
        decaying = get_ema_multi_avg_fn(0.98)  # type: ignore[no-untyped-call]
        self._average = AveragedModel(model, multi_avg_fn=decaying, use_buffers=True)
        self.step = 0
        if self._checkpoint.exists():
            saved = torch.load(self._checkpoint)
            self.step = saved["step"]
            for part, state in zip(self._parts(), saved["states"], strict=True):
                part.load_state_dict(state)

    def _parts(self) -> list[nn.Module | torch.optim.Optimizer]:
        return [self._task.model, self._average, *self._optimizers]

    def train(
        self,
        generated: list[S],
        real: list[S],
        until: int,
        steps: int,
        tell: Callable[[str], None],
    ) -> None:
        """Train up to step `until` of a schedule that is `steps` long."""
        if self._start and not self.step:
            rng = np.random.default_rng(self._seed)
            unfold(
                self._start,
                self._task.model,
                lambda: self._task.losses(rng, lambda: pick(rng, generated)),
            )
        self._task.model.train()
        saved_at, recent = time.monotonic(), []
        while self.step < until:
            rng = np.random.default_rng([self._seed, self.step])

            def deal(rng: Rng = rng) -> S:
                return pick(rng, real if real and rng.random() < REAL_SHARE else generated)

            with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
                losses = self._task.losses(rng, deal)
            warming = (self.step + 1) / WARM_UP_STEPS
            cooling = (steps - self.step) / (COOLING_SHARE * steps)
            self._descend(losses.sum(), self._rate * min(1, warming, cooling))
            recent.append(losses.detach())
            if time.monotonic() - saved_at > CHECKPOINT_EVERY_S or self.step == until:
                self._save()
                parts = " ".join(f"{loss:.3f}" for loss in torch.stack(recent).mean(0))
                tell(f"{self._task.name}: step {self.step} of {steps}, losses {parts}")
                saved_at, recent = time.monotonic(), []

    def _descend(self, loss: torch.Tensor, rate: float) -> None:
        self._task.model.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self._task.model.parameters(), 10)
        for optimizer in self._optimizers:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
        self.step += 1
        if self.step % 4 == 0:
            self._average.update_parameters(self._task.model)

    def _save(self) -> None:
        draft = self._checkpoint.with_suffix(".part")
        torch.save({"step": self.step, "states": [p.state_dict() for p in self._parts()]}, draft)
        draft.replace(self._checkpoint)

    def export(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{self._task.name}.onnx"
        model = self._task.for_export(copy.deepcopy(self._average.module).eval())
        with warnings.catch_warnings():
            # The newer exporter writes source paths into the file, and needs one more package.
            warnings.simplefilter("ignore")
            torch.onnx.export(
                model,
                (torch.zeros(self._task.example_shape),),
                path,
                input_names=["pictures"],
                dynamic_axes={"pictures": {axis: f"axis{axis}" for axis in self._task.free_axes}},
                opset_version=17,
                dynamo=False,
            )
        return path

    def samples(self, scenes: list[S]) -> list[Image]:
        """Inputs as training makes them. A copy takes them, since running a model changes it."""
        task, rng = copy.deepcopy(self._task), np.random.default_rng(self._seed)
        inputs: list[torch.Tensor] = []
        task.model.register_forward_pre_hook(lambda _, given: inputs.extend(given[0].split(1)))
        while len(inputs) * math.prod(task.example_shape[2:]) < SAMPLE_PIXELS:
            with torch.no_grad():
                task.losses(rng, lambda: pick(rng, scenes))
        return [sample.contiguous().numpy() for sample in inputs]
