"""Writes a network as ONNX with 8-bit integer arithmetic. Only its answers are floats."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch.nn.utils.fusion import fuse_conv_bn_eval

from vision.training.networks import INPUT_STEP, INPUT_ZERO, Network

# Seven bits: on x86 without VNNI, pairs of products are summed in 16 bits, which full-range weights overflow.
WEIGHT_LIMIT = 63
OWN_OPERATORS = "com.microsoft"  # onnxruntime's, which do the head in one step
CLIPPED = 1e-5  # the share of activations allowed past the top of their range, for finer steps below it


def export(network: Network, examples: np.ndarray, path: Path) -> None:
    """The examples set the range of each layer's activations."""
    graph = _Graph()
    values = graph.node("Transpose", "input", perm=[0, 3, 1, 2])
    step, zero = np.float32(INPUT_STEP), np.uint8(INPUT_ZERO)
    for (convolution, norm, _), top in zip(network.eval().layers, _tops(network, examples), strict=True):
        fused, next_step = fuse_conv_bn_eval(convolution, norm), np.float32(top / 255)
        weights, bias = fused.weight.detach().numpy(), fused.bias.detach().numpy()
        whole_weights, steps = _rounded(weights)
        operands = (step, zero, whole_weights, steps, np.zeros(len(steps), np.int8), next_step, np.uint8(0))
        # With an output zero of 0, saturation is the ReLU.
        values = graph.node(
            "QLinearConv",
            values,
            *map(graph.constant, operands),
            graph.constant(np.round(bias / steps / step).astype(np.int32)),
            strides=list(convolution.stride),
            pads=list(convolution.padding) * 2,
        )
        step, zero = next_step, np.uint8(0)
    values = graph.node("Transpose", values, perm=[0, 2, 3, 1])
    whole_weights, steps = _rounded(network.head.weight.detach().numpy())
    head = (whole_weights.T, step, steps, zero, np.int8(0), network.head.bias.detach().numpy())
    values = graph.node("MatMulIntegerToFloat", values, *map(graph.constant, head), domain=OWN_OPERATORS)
    onnx.save(graph.model(examples.shape[3], values, network.head.out_features), path)


def _rounded(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As integers, with the step of each output's."""
    steps = np.abs(weights).reshape(len(weights), -1).max(1).clip(1e-5) / WEIGHT_LIMIT
    return np.round(weights.T / steps).T.astype(np.int8), steps


@torch.no_grad()
def _tops(network: Network, examples: np.ndarray) -> list[float]:
    tops: list[float] = []
    hooks = [
        layer.register_forward_hook(lambda _, __, output: tops.append(np.quantile(output.numpy(), 1 - CLIPPED)))
        for layer in network.layers
    ]
    network(examples)
    for hook in hooks:
        hook.remove()
    return tops


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def constant(self, values: object) -> str:
        self._constants.append(numpy_helper.from_array(np.array(values, order="C"), f"constant{len(self._constants)}"))
        return self._constants[-1].name

    def node(self, kind: str, *inputs: str, **attributes: object) -> str:
        self._nodes.append(helper.make_node(kind, inputs, [f"value{len(self._nodes)}"], **attributes))
        return self._nodes[-1].output[0]

    def model(self, channels: int, output: str, outputs: int) -> onnx.ModelProto:
        takes = helper.make_tensor_value_info("input", TensorProto.UINT8, ["batch", "height", "width", channels])
        gives = helper.make_tensor_value_info(output, TensorProto.FLOAT, ["batch", "rows", "columns", outputs])
        graph = helper.make_graph(self._nodes, "cards", [takes], [gives], self._constants)
        operators = [helper.make_opsetid("", 13), helper.make_opsetid(OWN_OPERATORS, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=8)
