"""Draws a board from the front, in a random make, with its chips wherever they are."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from c4_vision.connect4.lattice import COLUMNS, ROWS
from c4_vision.pixels import Floats, as_floats
from training.vision.scenes import backdrop
from training.vision.scenes.paint import blur, clouds, flat, ink, over, paint, pick, shade, step

SETS = {
    "RY": 46.0, "RG": 7.0, "GO": 6.0, "KW": 7.0, "RK": 6.0, "RB": 5.0, "YB": 3.0, "YG": 3.0,
    "RW": 2.0, "OB": 2.0, "YK": 1.5, "GB": 1.5, "BW": 1.5, "YO": 1.0, "GW": 1.0, "OK": 1.0,
    "OW": 0.7, "YW": 0.5, "GK": 0.4, "BK": 0.4, "RO": 0.2,
}  # fmt: skip
"""Pairs of chip colours, and how often each is drawn."""
FRAMES = {"B": 3.0, "navy": 3.0, "wood": 1.6, "Y": 1.0, "R": 1.0, "teal": 0.7, "K": 0.7, "W": 0.7,
          "G": 0.4, "any": 0.6}  # fmt: skip
MARGIN = 2
"""Cells of canvas on each side of the holes."""


@dataclass(frozen=True)
class Chip:
    """A chip in a column. Rows count from the top, and a falling chip's is not whole."""

    row: float
    column: int
    letter: str


def chips_of(rows: Iterable[str]) -> list[Chip]:
    """The chips of a board that is written a row a string."""
    return [
        Chip(row, column, letter)
        for row, letters in enumerate(rows)
        for column, letter in enumerate(letters)
        if letter != "."
    ]


def random_board(rng: Generator, colours: str, holes: tuple[int, int] = (ROWS, COLUMNS)) -> list[str]:
    """A board that obeys gravity, from empty to full, though maybe not a legal one."""
    rows, columns = holes
    fill = pick(rng, {0.0: 0.6, 0.06: 1.5, 0.2: 2.5, 0.4: 2.5, 0.65: 2.2, 0.92: 1.5, 3.0: 1.0})
    heights = rng.binomial(rows, np.clip(fill * rng.gamma(3, 1 / 3, columns), 0, 1))
    letters = np.array(list(colours))[rng.integers(0, 2, holes)]
    letters[np.arange(rows)[::-1, None] >= heights] = "."
    return ["".join(row) for row in letters]


class Stage:
    """One board of a random make in a random room, on a canvas of `pitch` pixels a cell."""

    def __init__(
        self,
        rng: Generator,
        pitch: int,
        colours: str = "",
        holes: tuple[int, int] = (ROWS, COLUMNS),
        *,
        plain: bool = False,
    ) -> None:
        """`plain` gives a blue board before a bare wall; `holes` is rows and columns."""
        self.pitch, self.holes = pitch, holes
        self.colours = colours or pick(rng, SETS)
        self.shape = ((holes[0] + 2 * MARGIN) * pitch, (holes[1] + 2 * MARGIN) * pitch)
        self.plastic = {letter: paint(rng, letter) for letter in self.colours}
        usual = plain or (self.colours == "RY" and rng.random() < 0.6)
        frames = {"B": 1.0, "navy": 0.0 if plain else 1.3} if usual else FRAMES
        self.frame = self._unlike_chips(rng, frames, 0.25)
        self.wall = self._unlike_chips(rng, {"wall": 1.0} if plain else backdrop.SURFACES, 0.2)
        self._radius = rng.uniform(0.31, 0.43) if rng.random() < 0.7 else rng.uniform(0.24, 0.35)
        self._squash = max(rng.uniform(0.82, 1.06), self._radius / 0.455)  # Rows are closer than columns.
        # Cell coordinates: the first hole's centre is at 0, 0.
        self._y, self._x = ((np.arange(size, dtype=np.float32) + 0.5) / pitch - 0.5 - MARGIN for size in self.shape)
        self._wavy = not plain and rng.random() < 0.12
        self._parallax = as_floats(rng.normal(0, rng.choice([0.025, 0.06]), 2))
        self.room = backdrop.room(rng, self.shape, pitch, self.wall)
        if plain:
            self.room = flat(self.shape, self.wall)
        self._tray = not plain and rng.random() < 0.45
        if self._tray:
            self._paint_tray(rng)
        if not plain and rng.random() < 0.15:
            backdrop.lookalikes(rng, self.room, pitch, list(self.plastic.values()))
        self._mould(rng)
        self._faces = {letter: self._chip_face(rng, letter) for letter in self.colours}
        self._sticker(rng, 0.0 if plain else 0.11)
        self._tones = as_floats(1 + rng.random() * rng.normal(0, 0.07, (*holes, 1)) + rng.normal(0, 0.01, (*holes, 3)))
        self._turns = rng.integers(0, 4, holes)

    def pixel(self, cells: Floats) -> Floats:
        """Where cell coordinates (column, row) are on the canvas."""
        return as_floats((cells + MARGIN + 0.5) * self.pitch - 0.5)

    def draw(self, chips: Iterable[Chip], room: Floats | None = None) -> Floats:
        """The board with these chips, before its own room or the one given."""
        canvas = (self.room if room is None else room) * self._back_keep + self._back
        for chip in chips:
            cell = (int(np.clip(round(chip.row), 0, self.holes[0] - 1)), chip.column)
            top = round((chip.row + MARGIN) * self.pitch)
            left = (chip.column + MARGIN) * self.pitch
            patch = canvas[top : top + self.pitch, left : left + self.pitch]
            face = np.rot90(self._faces[chip.letter], self._turns[cell]) * self._tones[cell]
            patch += (face - patch) * self._disc
        return canvas * self._front_keep + self._front

    def _unlike_chips(self, rng: Generator, names: dict[str, float], apart: float) -> Floats:
        while True:
            colour = paint(rng, pick(rng, names))
            if all(np.abs(colour - chip).max() > apart for chip in self.plastic.values()):
                return colour
            apart *= 0.97

    def _hole_distance(self, shift: Floats) -> Floats:
        """Each pixel's distance, in cells, outside the nearest hole."""
        x, y = self._x - shift[0], self._y - shift[1]
        dx = x - np.clip(np.round(x), 0, self.holes[1] - 1)
        dy = (y - np.clip(np.round(y), 0, self.holes[0] - 1)) * np.float32(self._squash)
        distance = np.sqrt(dx[None] ** 2 + dy[:, None] ** 2) - np.float32(self._radius)
        if self._wavy:  # The bottom row is one slot, pinched between the columns.
            waist = self._radius * (0.68 + 0.32 * np.cos(2 * np.pi * dx))
            slot = np.abs(y - self.holes[0] + 1)[:, None] - np.where(abs(dx) > 0.5, -1, waist)
            distance = np.minimum(distance, slot)
        return as_floats(distance)

    def _box(self, left: float, right: float, top: float, bottom: float) -> Floats:
        across = step(np.maximum(left - self._x, self._x - right), 1 / self.pitch)
        return as_floats(np.outer(step(np.maximum(top - self._y, self._y - bottom), 0.04), across))

    def _paint_tray(self, rng: Generator) -> None:
        """A tray in the frame's own plastic, which shows through the lowest holes."""
        rows, columns = self.holes
        top = rows - rng.uniform(1.0, 2.9)
        colour = self.frame * rng.uniform(0.35, 1.15)
        tray = backdrop.surface(rng, self.shape, self.pitch, colour)
        wide = rng.uniform(0.6, 1.6)
        self.room = over(self.room, tray, self._box(-wide, columns - 1 + wide, top, rows + 3))
        if rng.random() < 0.7:
            highest = rng.uniform(max(top, rows - 2.3), rows - 0.3)
            heights = [(row + 0.5 + MARGIN) * self.pitch for row in (highest, highest + rng.uniform(0.5, 2))]
            backdrop.spare_chips(rng, self.room, self.pitch, list(self.plastic.values()), heights)

    def _mould(self, rng: Generator) -> None:
        """The two plates, each as what it adds to a pixel and what it keeps of it."""
        rows, columns = self.holes
        soft = 1.2 / self.pitch
        side, above, below = 0.52 + rng.uniform(0, 1.0, 3) ** 2 * (0.8, 0.7, 1.0)
        if rng.random() < 0.06:
            side, above, below = rng.uniform(0.6, 3, 3)
        plate = self._box(-side, columns - 1 + side, -above, rows - 1 + below)
        gain = 1 + rng.uniform(0, 0.06) * clouds(rng, self.shape, int(rng.choice([3, 4, 40])), 4)
        if rng.random() < 0.6:  # Posts, which run on down as legs.
            width, tone = rng.uniform(0.1, 0.5), rng.uniform(-0.5, 0.35)
            for left in (-side - width, columns - 1 + side):
                post = self._box(left, left + width, -above, rows + 3)
                plate, gain = np.maximum(plate, post), gain + tone * post
        if rng.random() < 0.35:  # Ribs between the cells.
            tone = rng.uniform(-0.3, 0.35)
            gain += tone * step(np.abs(self._x % 1 - 0.5) - 0.025, soft)[None]
            gain += tone * rng.integers(2) * step(np.abs(self._y % 1 - 0.5) - 0.025, soft)[:, None]
        if rng.random() < 0.5:
            edge = rows - 1 + rng.uniform(0.5, below + 0.01)
            gain += rng.uniform(-0.6, 0.6) * self._box(-side, columns, edge, edge + rng.random() / 3)

        distance = self._hole_distance(np.zeros(2, np.float32))
        hole = step(distance, soft)
        lit = self._hole_distance(as_floats(rng.normal(0, 0.05, 2)))
        rim = step(distance - rng.uniform(0.02, 0.09), soft)
        glint = rim * np.clip((lit - distance) * 14, -1, 1)
        gain += rng.uniform(0, 0.7) * glint + rng.uniform(-0.25, 0.25) * rim
        face = shade(flat(self.shape, self.frame), gain)
        face += (rng.random() ** 3 * 0.6 * np.maximum(glint, 0) ** 3)[..., None]
        if rng.random() < 0.15:
            corner = self.pixel(as_floats([rng.uniform(0, 3), rows - 1 + below - 0.05]))
            if below > 0.85:
                colour = ink(paint(rng, "any"))
                cv2.putText(face, "4 IN A ROW", (int(corner[0]), int(corner[1])), 0, self.pitch / 60, colour, 2)
        opacity = rng.uniform(0.55, 0.9) if rng.random() < 0.08 else 1.0

        # The hole's inner wall and the back plate show as a crescent on one side.
        inner = 1 - step(self._hole_distance(self._parallax * 0.5), soft)
        shadow = 1 - rng.uniform(0, 0.55) * (1 - step(lit + 0.04, rng.uniform(0.05, 0.2)))
        front = plate * (1 - hole) * opacity
        wall = hole * inner * opacity
        self._front = shade(face, as_floats(front + wall * rng.uniform(0.35, 1.15)))
        seen = (1 - front - wall) * (1 + hole * (shadow - 1) * rng.choice([0.2, 1.0]))
        self._front_keep = as_floats(cv2.cvtColor(as_floats(seen), cv2.COLOR_GRAY2BGR))
        behind = self._hole_distance(self._parallax * rng.uniform(1.2, 2.8))
        back = plate * (1 - step(behind, soft)) * opacity
        self._back = shade(flat(self.shape, self.frame), as_floats(back * rng.uniform(0.25, 1.0)))
        keep = 1 - back
        if rng.random() < 0.25:  # A backing close behind, on which the board throws its shadow.
            cast = step(self._hole_distance(as_floats(rng.normal(0, 0.14, 2))), rng.uniform(0.1, 0.3))
            keep *= 1 - rng.uniform(0.2, 0.7) * plate * (1 - cast)
        self._back_keep = as_floats(cv2.cvtColor(as_floats(keep), cv2.COLOR_GRAY2BGR))

        line = (np.arange(self.pitch, dtype=np.float32) + 0.5) / self.pitch - 0.5
        dx, dy = line - self._parallax[0] * 0.6, line - self._parallax[1] * 0.6
        self._from_centre = as_floats(np.hypot(dx[None], dy[:, None]))
        size = min(0.5, self._radius / min(1, self._squash) + rng.uniform(0.04, 0.14))
        self._disc = step(self._from_centre - size, soft)[..., None]
        self._emboss = self._embossing(rng)

    def _embossing(self, rng: Generator) -> Floats:
        """The slope of a chip's moulded rings and emblem, towards the light."""
        relief = np.zeros((self.pitch, self.pitch), np.float32)
        for _ in range(int(rng.integers(0, 4))):
            ring = self._from_centre - self._radius * rng.uniform(0.35, 0.95)
            relief += rng.choice([-1, 1]) * step(ring, 0.06)
        if rng.random() < 0.45:
            emblem = self.pitch * (0.5 + self._radius * rng.uniform(-0.55, 0.55, (6, 2)))
            cv2.polylines(relief, [emblem.astype(np.int32)], True, (1.0,), 1 + self.pitch // 24)
        if rng.random() < 0.2:
            relief += 4 * np.cos(self._from_centre * 4)  # A domed chip.
        down, across = np.gradient(blur(relief, self.pitch / 36))
        light = rng.normal(0, self.pitch / 70, 2)
        return as_floats(np.clip(down * light[0] + across * light[1] + relief * 0.02, -0.5, 0.5))

    def _chip_face(self, rng: Generator, letter: str) -> Floats:
        face = self.plastic[letter] * (1 + self._emboss)[..., None]
        return as_floats(face + (np.maximum(self._emboss, 0) * rng.random() ** 2)[..., None])

    def _sticker(self, rng: Generator, chance: float) -> None:
        """Round labels of any colour, or marker strokes, that leave the chips' rims bare."""
        kind = rng.random()
        for letter, face in self._faces.items():
            if kind < chance:
                label = np.roll(self._from_centre, rng.integers(-1, 2, 2), (0, 1))
                alpha = step(label - self._radius * rng.uniform(0.35, 0.8), 1.2 / self.pitch)
                colour = paint(rng, "any") * 0.7 + 0.3 * rng.random()
                self._faces[letter] = over(face, flat(face.shape, colour), alpha)
            elif kind < chance * 1.3:
                ends = (self.pitch * rng.uniform(0.25, 0.75, (3, 2))).astype(np.int32)
                cv2.polylines(face, [ends], False, (0.1, 0.1, 0.1), 1 + self.pitch // 24)
