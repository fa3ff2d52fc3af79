"""Reads an exported network back, so that training can go on from the shipped weights."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from vision.training.networks import Network

FILTER_NORM = 1.5  # about where a whole course leaves a filter, which sets how far a step of a given rate turns it


@torch.no_grad()
def adopt(network: Network, path: Path, examples: np.ndarray) -> None:
    """The export folded each normalisation into its convolution. The examples' statistics part the two again."""
    graph = onnx.load(path).graph
    constants = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    operands = [[constants[name] for name in node.input[1:]] for node in graph.node if node.op_type != "Transpose"]
    *convolutions, (head, _, head_steps, *_, head_bias) = operands
    hooks = []
    for (convolution, norm, _), (step, _, whole, steps, *_, bias) in zip(network.layers, convolutions, strict=True):
        weights = whole * steps[:, None, None, None]
        gains = weights.flatten(1).norm(dim=1).clamp(min=1e-6) / FILTER_NORM
        convolution.weight.copy_(weights / gains[:, None, None, None])
        hooks.append(norm.register_forward_pre_hook(partial(_unfold, gains, bias * steps * step)))
    network.head.weight.copy_((head * head_steps).T)
    network.head.bias.copy_(head_bias)
    network.eval()(examples)
    network.train()
    for hook in hooks:
        hook.remove()


def blend(network: Network, others: dict[str, torch.Tensor], share: float) -> None:
    for name, values in network.state_dict().items():
        if values.is_floating_point():
            values.lerp_(others[name], share)


def _unfold(gains: torch.Tensor, bias: torch.Tensor, norm: nn.Module, inputs: tuple[torch.Tensor]) -> None:
    """Sets a normalisation so that it multiplies by the gains and adds the bias."""
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
    state = {
        "running_mean": mean,
        "running_var": variance,
        "weight": gains * (variance + norm.eps).sqrt(),
        "bias": gains * mean + bias,
    }
    norm.load_state_dict(state, strict=False)
