"""The layers of `c4_vision/layers.py` in PyTorch, for both trainers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from torch import nn

from c4_vision.layers import FORMAT


class Layers(nn.Module):  # type: ignore[misc, unused-ignore]
    """Each convolution is given by its size, stride and channels, and has a batch norm that `export` folds away."""

    def __init__(self, numbered: Sequence[tuple[int, int, int]], **named: tuple[int, int, int]) -> None:
        super().__init__()
        self.convolutions, self.dense, before = nn.ModuleDict(), nn.ModuleDict(), 3
        layers = {f"convolution{number}": layer for number, layer in enumerate(numbered)} | named
        for name, (size, stride, after) in layers.items():
            convolution = nn.Conv2d(before, after, size, stride, (size - stride) // 2, bias=False)
            self.convolutions[name] = nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(True))
            before = after

    def export(self, path: Path) -> None:
        """Write the weights as the readers load them."""
        weights = dict(self.named_parameters(recurse=False))
        for name, (convolution, norm, _) in self.eval().convolutions.items():
            folded = nn.utils.fuse_conv_bn_eval(convolution, norm)
            weights[f"{name}.weight"] = folded.weight.permute(2, 3, 1, 0).flatten(0, 2)
            weights[f"{name}.bias"] = folded.bias
        for name, layer in self.dense.items():
            weights[f"{name}.weight"], weights[f"{name}.bias"] = layer.weight.T, layer.bias
        arrays = {name: value.detach().half().contiguous().numpy() for name, value in weights.items()}
        np.savez_compressed(path, format=FORMAT, **arrays)
