"""The shipped networks, run by ONNX Runtime."""

import os
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from referee.errors import BadInputError
from referee.files import require_file, shipped
from referee.table.geometry import Image


def run(name: str, pictures: Image) -> Image:
    session = _session(os.environ.get("REFEREE_MODELS"), name)
    return np.asarray(session.run(None, {"pictures": np.ascontiguousarray(pictures)})[0])


@cache
def _session(folder: str | None, name: str) -> onnxruntime.InferenceSession:
    path = Path(folder or shipped("models")) / f"{name}.onnx"
    require_file(path)
    options = onnxruntime.SessionOptions()
    # The inputs are small and the video decoder wants a core, so more threads only contend.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    except Exception:  # ONNX Runtime's errors share no base class
        raise BadInputError(f"{path}: not an ONNX model") from None
