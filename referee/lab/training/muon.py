"""The Muon optimizer in float32.

Torch's own takes no convolutions, and always works in bfloat16. Where a processor has to emulate
that, it takes longer than all the rest of a step.
"""

import torch

MOMENTUM = 0.95
WEIGHT_DECAY = 0.08
NEWTON_SCHULZ, NEWTON_ROUNDS = (3.4445, -4.775, 2.0315), 5
ADAM_RMS = 0.2  # an update is as large as Adam's, so that one rate serves both


class Muon(torch.optim.SGD):
    """SGD with Nesterov momentum, in which each layer's update is made orthogonal."""

    @torch.no_grad()
    def step(self, closure: object = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weight in group["params"]:
            if weight.grad is not None:
                mean = self.state[weight].setdefault("mean", torch.zeros_like(weight))
                update = weight.grad.lerp(mean.lerp_(weight.grad, 1 - MOMENTUM), MOMENTUM)
                update = _orthogonal(update.flatten(1))
                size = ADAM_RMS * max(update.shape) ** 0.5
                weight.mul_(1 - group["lr"] * WEIGHT_DECAY)
                weight.sub_(update.view_as(weight), alpha=group["lr"] * size)


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T.contiguous()
    (a, b, c), matrix = NEWTON_SCHULZ, matrix / (matrix.norm() + 1e-7)
    for _ in range(NEWTON_ROUNDS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
