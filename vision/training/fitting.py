"""Trains a network for a set number of steps, saving as it goes and resuming from what it saved."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch

from vision.training.networks import SHORT_FLOATS, Network

Batch = tuple[np.ndarray, np.ndarray]
SAVE_EVERY = 250  # steps
WARMING, COOLING = 60, 0.75  # the rate rises over so many steps, and falls over this last share of them
FILTER_RATE, OTHER_RATE, DECAY = 0.012, 0.004, 0.03


def fit(
    network: Network,
    batches: Iterator[Batch],
    loss: Callable[[Network, Batch], torch.Tensor],
    steps: int,
    path: Path,
    pace: float = 1,
) -> None:
    """`pace` scales the rates of learning."""
    filters = [p for p in network.parameters() if p.ndim == 4]
    adam = torch.optim.AdamW([p for p in network.parameters() if p.ndim < 4], betas=(0.9, 0.99), weight_decay=0)
    momenta, done, losses = [torch.zeros_like(p) for p in filters], 0, []
    if path.exists():
        saved = torch.load(path)
        network.load_state_dict(saved["network"])
        adam.load_state_dict(saved["adam"])
        momenta, done = saved["momenta"], saved["steps"]
    for step in range(done + 1, steps + 1):
        rate = pace * min(step / WARMING, 1, (1 - step / steps) / COOLING + 0.005)
        network.zero_grad()
        error = loss(network, next(batches))
        error.backward()
        adam.param_groups[0]["lr"] = OTHER_RATE * rate
        adam.step()
        _muon_step(filters, momenta, FILTER_RATE * rate)
        losses.append(error.item())
        if step % SAVE_EVERY == 0 or step == steps:
            state = {"network": network.state_dict(), "adam": adam.state_dict(), "momenta": momenta, "steps": step}
            torch.save(state, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
            print(f"{path.stem}: {step} of {steps} steps, loss {np.mean(losses[-SAVE_EVERY:]):.3f}", flush=True)


def restored(network: Network, path: Path) -> Network:
    network.load_state_dict(torch.load(path)["network"])
    return network.eval()


@torch.no_grad()
@torch.autocast("cpu", enabled=SHORT_FLOATS)
def _muon_step(filters: list[torch.Tensor], momenta: list[torch.Tensor], rate: float) -> None:
    """Momentum made orthogonal by Newton-Schulz. PyTorch's own Muon takes only matrices."""
    for weights, momentum in zip(filters, momenta, strict=True):
        momentum.lerp_(weights.grad, 0.08)
        step = weights.grad.lerp(momentum, 0.92).flatten(1)
        step = step / (step.norm() + 1e-9)
        for _ in range(4):
            gram = step @ step.T
            step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
        weights.mul_(1 - rate * DECAY).sub_(step.view(weights.shape), alpha=rate)
