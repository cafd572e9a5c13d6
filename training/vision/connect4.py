"""Trains the network of `connect4/network.py` on generated pictures. Needs PyTorch; a rig does not.

python -m training.vision.connect4 src/c4_vision/c4_vision/connect4/weights.npz
"""

import argparse
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from c4_vision.connect4 import network
from c4_vision.connect4.lattice import COLUMNS, ROWS
from c4_vision.connect4.network import CONVOLUTIONS, HEADS, LETTERS, ROUNDS, Kind
from training.vision.connect4_examples import UNKNOWN, example
from training.vision.layers import Layers

BATCH = 32
WIDTH = CONVOLUTIONS[-1][2]
FIELDS = ("window", "kinds", "letters", "offsets")


class Net(Layers):
    def __init__(self) -> None:
        super().__init__(CONVOLUTIONS, neighbours=(3, 1, WIDTH))
        self.dense["survey"] = nn.Linear(WIDTH, len(Kind) + 2)
        self.dense["letters"] = nn.Linear(WIDTH, len(LETTERS))
        for turn in range(ROUNDS):
            self.dense[f"compare{turn}"] = nn.Linear(WIDTH, 3 * WIDTH)
            self.dense[f"gather{turn}"] = nn.Linear(WIDTH, WIDTH)
            self.dense[f"widen{turn}"] = nn.Linear(WIDTH, 2 * WIDTH)
            self.dense[f"narrow{turn}"] = nn.Linear(2 * WIDTH, WIDTH)
        self.places = nn.Parameter(0.1 * torch.randn(ROWS * COLUMNS, WIDTH))

    def forward(self, levels: Tensor) -> tuple[Tensor, Tensor]:
        """The survey of every cell, and the letters of the holes."""
        x = torch.log(levels / (levels.mean((1, 2, 3), keepdim=True) + 1) + network.FLOOR)
        x = (x @ torch.from_numpy(network.OPPONENTS).T).permute(0, 3, 1, 2)
        for name, layer in self.convolutions.items():
            x = x + layer(x) if name == "neighbours" else layer(x)
        features = x.permute(0, 2, 3, 1)
        x = features[:, 1:-1, 1:-1].flatten(1, 2) + self.places
        for turn in range(ROUNDS):
            mixed = self._normed(f"compare{turn}", x).unflatten(-1, (3, HEADS, -1))
            gathered = functional.scaled_dot_product_attention(*mixed.permute(2, 0, 3, 1, 4))
            x = x + self.dense[f"gather{turn}"](gathered.transpose(1, 2).flatten(2))
            x = x + self.dense[f"narrow{turn}"](self._normed(f"widen{turn}", x).relu())
        return self.dense["survey"](features), self._normed("letters", x)

    def _normed(self, name: str, x: Tensor) -> Tensor:
        return self.dense[name](functional.rms_norm(x, [WIDTH], eps=1e-5))


def make_examples(count: int, folder: Path | None) -> list[Tensor]:
    """Examples 0 to `count`, field by field. A folder keeps them by the thousand, for reruns."""
    parts: list[Any] = []
    for start in trange(0, count, 1000, desc="thousands of pictures", mininterval=30):
        kept = folder / f"{start}.npz" if folder else None
        if kept and kept.exists():
            parts.append(np.load(kept))
            continue
        examples = [example(seed) for seed in range(start, start + 1000)]
        parts.append({name: np.stack([getattr(one, name) for one in examples]) for name in FIELDS})
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            np.savez(kept, **parts[-1])
    return [torch.from_numpy(np.concatenate([part[name] for part in parts])) for name in FIELDS]


def vary(batch: list[Tensor]) -> list[Tensor]:
    """The same examples in other light, and half the time in a mirror."""
    windows, kinds, letters, offsets = batch
    if torch.rand(1) < 0.5:
        windows, kinds, letters, offsets = (field.flip(2) for field in batch)
        offsets = offsets * torch.tensor([-1, 1])
    mix = torch.eye(3) + 0.025 * torch.randn(BATCH, 3, 3)
    mix = mix * torch.exp(0.05 * torch.randn(BATCH, 1, 3) + 0.12 * torch.randn(BATCH, 1, 1))
    levels = (windows.flatten(1, 2).float() @ mix).clamp_(0, 255)
    contrast = 0.25 * torch.randn(BATCH, 1, 1).clamp(-2, 2)
    levels *= 1 + contrast * (levels / 255 - 1)
    return [levels.view(windows.shape), kinds.long(), letters.long(), offsets]


def losses(net: Net, batch: list[Tensor]) -> Tensor:
    """For each example, the errors in kinds, in offsets, in chip or gap, and in letters."""
    levels, kinds, letters, offsets = batch
    survey, named = net(levels)
    by_kind = functional.cross_entropy(
        survey[..., :3].permute(0, 3, 1, 2), kinds, ignore_index=UNKNOWN, reduction="none"
    )
    by_offset = functional.smooth_l1_loss(survey[..., 3:], 4 * offsets, beta=0.1, reduction="none").sum(-1)
    letters, chances = letters[:, 1:-1, 1:-1].flatten(1), named.log_softmax(-1)
    by_letter = functional.nll_loss(chances.transpose(1, 2), letters, ignore_index=UNKNOWN, reduction="none")
    # Mistaking a chip for a gap costs a game; calling red orange hardly matters.
    by_filling = -torch.where(letters == 0, chances[..., 0], chances[..., 1:].logsumexp(-1)) * (letters != UNKNOWN)
    errors = (by_kind, by_offset * (kinds == Kind.HOLE), by_filling, by_letter)
    return torch.stack([error.flatten(1).mean(1) for error in errors], 1)


def orthogonal(update: Tensor) -> Tensor:
    """Nearly the closest orthogonal matrix, by the Newton-Schulz steps of the Muon optimiser."""
    x = update.flatten(1)
    tall = x.shape[0] > x.shape[1]
    x = (x.T if tall else x) / (x.norm() + 1e-7)
    for _ in range(5):
        square = x @ x.T
        x = 3.4445 * x + (-4.775 * square + 2.0315 * square @ square) @ x
    return (x.T if tall else x).reshape(update.shape)


def train(net: Net, examples: list[Tensor], steps: int) -> None:
    """Muon for the inner matrices, which learn far faster by it, and Adam for the rest."""
    outer = ("places", "dense.survey.weight", "dense.letters.weight")
    inner = {p: torch.zeros_like(p) for n, p in net.named_parameters() if p.ndim > 1 and n not in outer}
    adam = torch.optim.Adam([p for p in net.parameters() if p not in inner], betas=(0.9, 0.98))
    recent, hardness = torch.zeros(4), torch.full((len(examples[0]),), 3.0)
    for step in range(steps):
        pace = min(1.0, (step + 1) / 50, (steps - step) / (0.7 * steps))
        chosen = torch.multinomial(hardness, BATCH, replacement=True)  # Most examples are soon too easy to teach much.
        errors = losses(net, vary([field[chosen] for field in examples]))
        net.zero_grad()
        (errors.mean(0) @ torch.tensor([1.0, 0.6, 3.0, 1.0])).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 2.0)
        adam.param_groups[0]["lr"] = 0.004 * pace
        adam.step()
        with torch.no_grad():
            for weight, momentum in inner.items():
                momentum.lerp_(weight.grad, 0.07)
                weight *= 1 - 0.0007 * pace
                weight -= 0.014 * pace * orthogonal(weight.grad.lerp(momentum, 0.93))
            hardness[chosen] = (1 + 40 * errors[:, 2] + 8 * errors[:, 0]).clamp(max=3)
            recent += errors.mean(0) / 250
        if (step + 1) % 250 == 0:
            print(f"step {step + 1}: errors {recent.numpy().round(4)}", file=sys.stderr)
            recent.zero_()


def main() -> None:
    """Generate, train and export."""
    parser = argparse.ArgumentParser(description="Train the Connect 4 reader's network.")
    parser.add_argument("weights", type=Path, help="the .npz file to write")
    parser.add_argument("--pictures", type=int, default=30000)
    parser.add_argument("--steps", type=int, default=9000)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the pictures for reruns")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    net = Net().to(memory_format=torch.channels_last)
    train(net, make_examples(arguments.pictures, arguments.keep), arguments.steps)
    net.export(arguments.weights)


if __name__ == "__main__":
    main()
