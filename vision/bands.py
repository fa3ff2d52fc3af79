"""A dimmed lamp flickers, and a sensor that is read line by line draws that as even bands. These are divided out."""

from __future__ import annotations

import cv2
import numpy as np

LINES = 24  # across the bands, along which the light is measured
FEWEST = 8  # bands in a picture: wider ones are as harmless as a shadow
DEEP = 0.05  # the least swing of the light, as a logarithm, that may turn one glyph into another
PARTS, EVEN = 3, 0.4  # the picture is cut in so many each way, and all but one must show this much of the usual swing
DARK = 2  # grey levels, which keep noise in the black from passing for light


def unbanded(frame: np.ndarray) -> np.ndarray | None:
    """The frame in an even light, or None if it has no bands. A striped cloth may pass for them."""
    for axis in (0, 1):
        samples = frame.swapaxes(0, axis)[:, :: max(frame.shape[1 - axis] // LINES, 1), 1]
        if (light := _light(samples)) is not None:
            gains = np.exp(light.max() - light).astype(np.float32)
            return cv2.convertScaleAbs(frame * np.expand_dims(gains, (1 - axis, 2)))
    return None


def _light(samples: np.ndarray) -> np.ndarray | None:
    """The logarithm of the light on each row. Most of a row is like the next, so what they all share is the lamp's."""
    rows, lines = samples.shape
    if rows < 8 * FEWEST or lines < PARTS:
        return None
    levels = np.log(np.ascontiguousarray(samples) + np.float32(DARK))
    steps = np.diff(levels, axis=0, prepend=levels[:1])
    shared = np.sort(steps, axis=1)[:, lines // 4 : lines - lines // 4].mean(axis=1)
    counts = np.arange(4 * FEWEST, rows) / 4
    # Bands with hard edges have overtones as strong as themselves, so the lower counts are favoured.
    strengths = np.abs(np.fft.rfft(shared, 4 * rows)[4 * FEWEST : rows])
    bands = counts[strongest := (strengths / np.sqrt(counts)).argmax()]
    # Most pictures have no beat half as deep, and are spared the rest.
    if strengths[strongest] / (np.pi * bands) < DEEP / 2:
        return None
    strips = np.stack([strip.mean(axis=1) for strip in np.array_split(steps, PARTS, axis=1)])
    beats = strips * np.exp(2j * np.pi * bands / rows * np.arange(rows))
    parts = np.concatenate([part.mean(axis=1) for part in np.array_split(beats, PARTS, axis=1)])
    # A row of cards has a rhythm too, but only a lamp keeps it in every part of the picture.
    swings = (parts * np.exp(-1j * np.angle(parts.sum()))).real * rows / (np.pi * bands)
    if np.sort(swings)[1] < max(DEEP, EVEN * np.median(swings)):
        return None
    light = shared.cumsum()
    return light - cv2.GaussianBlur(light[:, None], (1, 0), 0, sigmaY=rows / bands).ravel()
