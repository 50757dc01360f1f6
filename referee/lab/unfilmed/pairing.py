"""What was seen, paired one to one with what was true."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from referee.table.geometry import Points


def best_pairs(worth: Points) -> dict[int, int]:
    """From row to column: the pairs that are worth most together. Each is worth more than 0."""
    rows, columns = linear_sum_assignment(np.maximum(worth, 0), maximize=True)
    return {int(i): int(j) for i, j in zip(rows, columns, strict=True) if worth[i, j] > 0}
