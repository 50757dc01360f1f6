"""An exported network put back into its model, so that training can go on from it."""

from collections.abc import Callable, Iterator
from pathlib import Path

import onnx
import torch
from torch import nn

from referee.errors import BadInputError

LAYERS = (nn.Conv2d, nn.Linear, nn.BatchNorm1d, nn.BatchNorm2d)
OPERATIONS = ("Conv", "MatMul", "Gemm", "BatchNormalization")


@torch.no_grad()
def unfold(path: Path, model: nn.Module, run: Callable[[], object]) -> None:
    """`run` puts a batch of usual inputs through the model.

    Export folds each batch normalization into the convolution before it. Here it gets back the
    statistics of that batch, with the scale and the shift that leave its answers as they were.
    """
    exported, scale, bias = _exported(path), torch.ones(1), torch.zeros(1)

    def fill(layer: nn.Module, given: tuple[torch.Tensor]) -> None:
        nonlocal scale, bias
        if isinstance(layer, nn.BatchNorm2d):
            assert layer.running_mean is not None and layer.running_var is not None
            variance, mean = torch.var_mean(given[0], (0, 2, 3))
            layer.running_var.copy_(variance)
            layer.running_mean.copy_(mean)
            layer.weight.copy_((variance + layer.eps).sqrt() * scale)
            layer.bias.copy_(mean * scale + bias)
            return
        tensors, state = next(exported, []), list(layer.state_dict().values())
        if not tensors or tensors[0].shape != state[0].shape:
            raise BadInputError(f"{path}: not a network of this shape")
        if isinstance(layer, nn.Conv2d) and len(tensors) > len(state):
            scale, bias = tensors[0].flatten(1).norm(dim=1).clamp(1e-6), tensors[1]
            tensors = [tensors[0] / scale[:, None, None, None]]
        for ours, theirs in zip(state, tensors, strict=False):
            ours.copy_(theirs)

    layers = [m for m in model.modules() if isinstance(m, LAYERS)]
    hooks = [layer.register_forward_pre_hook(fill) for layer in layers]
    model.train()  # some heads answer otherwise when they are not training
    for layer in layers:
        layer.eval()
    run()
    for hook in hooks:
        hook.remove()


def _exported(path: Path) -> Iterator[list[torch.Tensor]]:
    """Each layer's weights, in the order in which the layers run."""
    graph = onnx.load(path).graph
    weights = {w.name: torch.tensor(onnx.numpy_helper.to_array(w)) for w in graph.initializer}
    for node in (node for node in graph.node if node.op_type in OPERATIONS):
        if tensors := [weights[name] for name in node.input[1:] if name in weights]:
            yield [tensors[0].T] if node.op_type == "MatMul" else tensors
