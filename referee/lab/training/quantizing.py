"""A trained network in 8 bits, which runs about twice as fast."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path

import onnx
from onnxruntime import quantization

from referee.files import eight_bit
from referee.table.geometry import Image

KEPT_RANGE = 99.999  # percent of each layer's values; the rare larger ones are clipped


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, samples: Iterable[Image]) -> None:
        self._feeds = ({"pictures": sample} for sample in samples)

    def get_next(self) -> dict[str, Image] | None:
        return next(self._feeds, None)


def to_eight_bits(path: Path, samples: Iterable[Image]) -> None:
    """Writes its twin beside it. `samples`, of one shape, show each layer's range of values."""
    logging.disable(logging.WARNING)  # it advises steps that these networks don't need
    try:
        quantization.quantize_static(
            path,
            eight_bit(path),
            _Samples(samples),
            nodes_to_quantize=_trunk(onnx.load(path).graph.node),
            per_channel=True,
            reduce_range=True,  # with 8 full bits, sums overflow on processors that lack VNNI
            activation_type=quantization.QuantType.QUInt8,
            calibrate_method=quantization.CalibrationMethod.Percentile,
            extra_options={"CalibPercentile": KEPT_RANGE},
        )
    finally:
        logging.disable(logging.NOTSET)


def _trunk(nodes: Sequence[onnx.NodeProto]) -> list[str]:
    """From the first convolution to the last ReLU. The answers need finer steps than 8 bits."""
    needed: set[str] = set()
    for node in reversed(nodes):
        if node.op_type == "Relu" or needed.intersection(node.output):
            needed.update(node.input, node.output)
    made: set[str] = set()
    trunk = []
    for node in nodes:
        inside = node.op_type == "Conv" or made.intersection(node.input)
        residual = node.op_type == "Add" and made.issuperset(node.input)
        if residual or (inside and needed.intersection(node.output)):
            made.update(node.output)
            trunk.append(node.name)
    return trunk
