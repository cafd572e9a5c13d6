"""Trains the network of `tictactoe/network.py` on generated boards. Needs PyTorch; a rig does not.

python -m training.vision.tictactoe src/c4_vision/c4_vision/tictactoe/weights.npz
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

from c4_vision.pixels import Picture, as_floats
from c4_vision.tictactoe.network import CONVOLUTIONS, Holds, levelled, window
from training.vision.layers import Layers
from training.vision.scenes import optics
from training.vision.scenes.tictactoe import PITCH, PRINTED, SIDE, Style, Table, hard_light

FIRST_SEED = 1_000_000
"""Far from those of the tests and the benchmark."""
BATCH = 64
LETTERS = {".": Holds.NOTHING, "X": Holds.CROSS, "O": Holds.RING, "?": Holds.OTHER_SIGN}


class Net(Layers):
    def __init__(self) -> None:
        super().__init__(CONVOLUTIONS)
        self.dense["holds"] = nn.Linear(9 * CONVOLUTIONS[-1][2], len(Holds))

    def forward(self, x: Tensor) -> Tensor:
        for layer in self.convolutions.values():
            x = layer(x)
        return self.dense["holds"](x.permute(0, 2, 3, 1).flatten(1))


def examples(seed: int) -> Iterator[tuple[Picture, Holds]]:
    """One board's cells under two lights, each cut out as inexactly as the reader would."""
    rng = np.random.default_rng([11, seed])
    style = [*Style, Style.COUNTERS][seed % (len(Style) + 1)]
    table = Table(seed, style)
    letters = rng.choice(list(LETTERS), 9, p=[0.36, 0.28, 0.28, 0.08])
    struck = None
    if style not in PRINTED and rng.random() < 0.15:
        first, last = struck = ((0, 2), (3, 5), (1, 7), (0, 8), (2, 6))[rng.integers(5)]
        letters[[first, (first + last) // 2, last]] = rng.choice(["X", "O"])
    canvas, hidden = table.draw("".join(letters), int(rng.integers(9)) if rng.random() < 0.2 else None, struck)
    for _ in range(2):
        side = int(rng.integers(150, 260))
        scene = as_floats(cv2.resize(cv2.blur(canvas, (2, 2)), (side, side))) * np.float32(0.85)
        scene = hard_light(rng, scene) if rng.random() < (0.9 if style is Style.SHADOW else 0.2) else scene
        picture = optics.degrade(rng, optics.expose(rng, optics.light(rng, scene, 0.8), 0.8), 0.7)
        for index, letter in enumerate(letters):
            corners = table.corners(index) * PITCH
            (left, right), (top, bottom) = corners.real.astype(int), corners.imag.astype(int)
            behind = hidden[top:bottom, left:right].mean()
            holds = Holds.COUNTER if style is Style.COUNTERS and letter in "XO" else LETTERS[letter]
            if not 0.03 < behind < 0.2:
                near, far = (corners + 0.07 * PITCH * (rng.normal(size=(2, 2)) @ [1, 1j])) * side / SIDE
                yield window(picture, near, far), Holds.HAND if behind >= 0.2 else holds


def train(windows: Picture, answers: Any, steps: int) -> Any:
    """The network, taught on windows that are turned over and recoloured at random."""
    torch.manual_seed(0)
    rng, net = np.random.default_rng(0), Net().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps, pct_start=0.15)
    for _ in trange(steps, disable=None):
        chosen = rng.integers(len(windows), size=BATCH)
        x = torch.from_numpy(levelled(windows[chosen])).permute(0, 3, 1, 2)
        x = x.flip([axis for axis in (1, 2, 3) if rng.random() < 0.5])
        x = (x.transpose(2, 3) if rng.random() < 0.5 else x).contiguous(memory_format=torch.channels_last)
        x[: BATCH // 8] *= -1  # Pale marks on a dark board.
        loss = nn.functional.cross_entropy(net(x), torch.from_numpy(answers[chosen]))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return net


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the file to write")
    parser.add_argument("--boards", type=int, default=2000, help="how many boards to generate")
    parser.add_argument("--steps", type=int, default=4000, help="how many batches to learn from")
    options = parser.parse_args()
    cells = [each for seed in trange(options.boards, disable=None) for each in examples(FIRST_SEED + seed)]
    windows, answers = (np.array(part) for part in zip(*cells, strict=True))
    train(windows, answers, options.steps).export(options.weights)


if __name__ == "__main__":
    main()
