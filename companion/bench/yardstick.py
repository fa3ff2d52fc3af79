"""Somebody else's network, run on one thread as ours are."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime

from companion.errors import Unusable

USUAL_SHAPE = (1, 3, 640, 640)  # for the sides that a model leaves open
TYPES = {"tensor(float)": np.float32, "tensor(float16)": np.float16, "tensor(uint8)": np.uint8}
SILENT = 4  # onnxruntime would otherwise print each failure as well as raise it


def one_pass(path: Path) -> Callable[[], object]:
    """One pass of the network over a picture of noise."""
    if not path.is_file():
        raise Unusable(f"{path} is not a file: --against takes an ONNX model.")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = SILENT
    try:
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception:  # its errors share no narrower class
        raise Unusable(f"{path} is not an ONNX model that onnxruntime can load.") from None
    try:
        (wanted,) = session.get_inputs()
        shape = [
            side if isinstance(side, int) else usual for side, usual in zip(wanted.shape, USUAL_SHAPE, strict=True)
        ]
        feed = {wanted.name: np.random.default_rng(0).random(shape).astype(TYPES[wanted.type])}
        session.run(None, feed)
    except Exception:
        raise Unusable(f"{path} does not take one picture as its input.") from None
    return lambda: session.run(None, feed)
