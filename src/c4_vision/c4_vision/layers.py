"""Runs the layers of both readers' networks in NumPy, so that a robot needs no PyTorch."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from c4_vision.pixels import Floats

FORMAT = 1


class Layers:
    """A file of trained layers, each known by its name. `training/vision/layers.py` writes it."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def weights(self) -> dict[str, Floats]:
        with np.load(self._path) as stored:
            if stored.get("format") != FORMAT:
                raise ValueError(f"{self._path} is of another version of c4: train it again.")
            return {name: stored[name].astype(np.float32) for name in stored.files}

    def dense(self, x: Floats, name: str) -> Floats:
        result: Floats = x @ self.weights[f"{name}.weight"]
        result += self.weights[f"{name}.bias"]
        return result

    def convolutions(self, x: Floats, layers: Sequence[tuple[int, int, int]]) -> Floats:
        """One after another, each given by its size, stride and channels."""
        for layer, (size, stride, _) in enumerate(layers):
            x = self.convolve(x, f"convolution{layer}", size, stride)
        return x

    def convolve(self, x: Floats, name: str, size: int, stride: int) -> Floats:
        """Of one picture or several, padded so that only the stride makes them smaller, and then cut off below 0."""
        *batch, height, width, channels = x.shape
        padded = x
        if pad := (size - stride) // 2:
            padded = np.zeros((*batch, height + 2 * pad, width + 2 * pad, channels), np.float32)
            padded[..., pad:-pad, pad:-pad, :] = x
        *between, down, across, one = padded.strides
        shape = (*batch, height // stride, width // stride)
        steps = (*between, down * stride, across * stride, down, one)
        patches: Floats = np.ndarray((*shape, size, size * channels), np.float32, padded, 0, steps)
        result = self.dense(patches.reshape(-1, size * size * channels), name)
        cv2.threshold(result, 0, 0, cv2.THRESH_TOZERO, result)  # Three times as quick as np.maximum.
        return result.reshape(*shape, -1)


def log_softmax(x: Floats) -> Floats:
    """Scores along the last axis as log probabilities."""
    x = x.T.copy()  # NumPy is slow along a short last axis.
    x -= x.max(0)
    return np.ascontiguousarray((x - np.log(np.exp(x).sum(0))).T, np.float32)
