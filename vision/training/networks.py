"""The card reader's networks: plain stacks of convolutions, for which every runtime has fast integer kernels."""

from __future__ import annotations

import numpy as np
import torch
from torch import nn

from vision.cards import classifying, finding

INPUT_ZERO, INPUT_STEP = 128, 1 / 64
SHORT_FLOATS = torch.cpu.get_capabilities().get("avx512_bf16", False)  # they learn faster, but only in hardware
# A stride in the first layer would save a third of the time, but it learns less in the same minutes.
_READING = (24, 3, 1), (48, 3, 2), (48, 3, 1), (64, 3, 2), (64, 3, 1)


class Network(nn.Module):
    """A stack of convolutions. It takes bytes and gives floats, both with the channels last."""

    def __init__(self, channels: int, layers: list[tuple[int, int | tuple[int, int], int]], outputs: int) -> None:
        super().__init__()
        self.layers = nn.Sequential()
        for width, kernel, stride in layers:
            convolution = nn.Conv2d(channels, width, kernel, stride, padding=int(kernel == 3), bias=False)
            self.layers.append(nn.Sequential(convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True)))
            channels = width
        self.head = nn.Linear(channels, outputs)
        self.to(memory_format=torch.channels_last)

    def forward(self, pictures: np.ndarray) -> torch.Tensor:
        values = (torch.from_numpy(pictures).float() - INPUT_ZERO) * INPUT_STEP
        with torch.autocast("cpu", enabled=self.training and SHORT_FLOATS):
            values = self.layers(values.permute(0, 3, 1, 2))
        return self.head(values.permute(0, 2, 3, 1).float())


def finder() -> Network:
    """Sees 62 pixels across, and answers for 2×2 cells at every eighth pixel."""
    layers = [(16, 3, 2), (48, 3, 2), (32, 3, 1), (32, 3, 1), (32, 3, 1), (64, 1, 1)]
    network = Network(4, list(layers), 4 * finding.CELL_VALUES)
    # Nearly every cell is cold, and saying so from the start keeps the first steps from being wasted on it.
    network.head.bias.data[:: finding.CELL_VALUES] = -4
    return network


def classifier() -> Network:
    return Network(12, [*_READING, (128, (6, 4), 1)], classifying.OUTPUTS)


def reviewer() -> Network:
    """The same filters see the small pip close up and the large ones round it."""
    return Network(12, [*_READING, (96, 3, 2), (160, (3, 6), 1), (160, 1, 1)], classifying.OUTPUTS)
