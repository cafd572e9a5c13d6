"""Generates photographs of tic-tac-toe boards, drawn or with pieces, for training, tests and benchmarks."""

from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from c4_vision.pixels import Floats, Picture, as_bytes, as_floats
from training.vision.scenes import backdrop, optics
from training.vision.scenes.hand import Hand
from training.vision.scenes.paint import blur, clouds, flat, paint, pick, shade, step
from training.vision.scenes.photo import HEIGHT, WIDTH

PITCH = 90
"""Pixels of canvas to a cell."""
SIDE = 5 * PITCH
SUBPIXEL = 4
"""Bits after the point in OpenCV's drawing coordinates."""

Points = NDArray[np.complex128]
"""Places on the canvas as x + iy, in cells."""


class Style(Enum):
    """What the board is made of."""

    PEN = "pen on paper"
    PENCIL = "pencil on squared paper"
    MARKER = "wavy marker on a whiteboard"
    CHALK = "chalk on a blackboard"
    PIECES = "pieces on a printed board"
    THICK = "thick marker"
    SHADOW = "pen under hard shadows"
    OVERSHOT = "a box whose lines overshoot"
    GLOSSY = "a coloured board with reflections"
    COUNTERS = "counters of two colours"


PRINTED = (Style.PIECES, Style.GLOSSY, Style.COUNTERS)
COUNTERS = ("KW", "RY", "RW", "RB", "KY", "RG")
"""The colours of X and of O."""


@dataclass(frozen=True)
class Shot:
    """A generated picture, and the truth about it."""

    picture: Picture
    board: str


class Table:
    """One board, camera and light, which can be photographed with any marks on it."""

    def __init__(
        self, seed: int, style: Style, *, roll: float | None = None, shift: float = 0.0, harshness: float = 0.7
    ) -> None:
        """`roll` is in degrees. `shift` puts the board's middle that share of the way to the picture's side."""
        self._seed, self._style, self._harshness = seed, style, harshness
        rng = np.random.default_rng([3, seed])
        self._wobble = {Style.MARKER: 2.0}.get(style, float(style not in PRINTED)) * rng.uniform(0.3, 1)
        self._paper = self._blank(rng)
        # The crossings of the lines and of the box, as x + iy in cells from the canvas's corner.
        steps = np.arange(1, 5) + self._wobble * rng.normal(0, 0.04, (2, 4))
        self._nodes = steps[0] + 1j * steps[1][:, None] + self._wobble * 0.025 * _jitter(rng, (4, 4))
        self._inks = [self._ink(rng) for _ in range(3)]
        if style not in PRINTED and rng.random() < 0.6:
            self._inks = self._inks[:1] * 3
        if style is Style.PIECES and seed % 7 == 6:  # Pale pieces on a dark board.
            self._paper, self._inks[1] = self._paper * np.float32(0.55), (paint(rng, "W"), 1.0)
        if style is Style.COUNTERS:
            self._inks[1:] = [(paint(rng, name), 1.0) for name in COUNTERS[seed % len(COUNTERS)]]
        nibs = {Style.PEN: (1.5, 4), Style.SHADOW: (1.5, 4), Style.PENCIL: (1.5, 3), Style.THICK: (8, 17)}
        self._nib = rng.uniform(*nibs.get(style, (2, 6)))
        self._pieces = pick(rng, {"cut out": 2.0, "tiles and caps": 1.0})
        self._grid = self._draw_grid(rng)
        self._room = backdrop.room(rng, (HEIGHT // 2, WIDTH // 2), 30, paint(rng, pick(rng, backdrop.SURFACES)))
        self._view = _viewpoint(rng, rng.uniform(-28, 28) if roll is None else roll, shift)
        left, top, right, bottom = (rng.uniform(0, 0.8, 4) * PITCH).astype(int)
        self._off_paper = np.ones((SIDE, SIDE), np.float32)
        self._off_paper[top : SIDE - bottom, left : SIDE - right] = 0

    def shoot(
        self,
        board: str | None = None,
        *,
        hand_over: int | None = None,
        struck: tuple[int, int] | None = None,
        frame: int = 0,
    ) -> Shot:
        """The board, or a random one, maybe with fingers across a cell (0 to 8).

        `struck` are the end cells of a row that the winner has drawn through. Each frame has its own noise.
        """
        rng = np.random.default_rng([4, self._seed])
        each = rng.uniform(0.1, 0.5)
        letters = "".join(rng.choice(list("XO."), 9, p=[each, each, 1 - 2 * each]))
        board = board or "/".join(letters[row : row + 3] for row in (0, 3, 6))
        canvas, _ = self.draw(board, hand_over, struck)
        scene = as_floats(cv2.resize(self._room, (WIDTH, HEIGHT)))
        cv2.warpPerspective(blur(canvas, 0.6), self._view, (WIDTH, HEIGHT), scene, borderMode=cv2.BORDER_TRANSPARENT)
        if self._style is Style.SHADOW:
            scene = hard_light(np.random.default_rng([9, self._seed]), scene)
        exposed = optics.expose(rng, optics.light(rng, scene * np.float32(0.85), self._harshness), self._harshness)
        picture = optics.degrade(rng, exposed, self._harshness)
        noise = np.random.default_rng([7, frame]).integers(0, 3, picture.shape, np.uint8)
        return Shot(as_bytes(cv2.add(picture, noise)), board)

    def draw(
        self, board: str, hand_over: int | None = None, struck: tuple[int, int] | None = None
    ) -> tuple[Floats, Floats]:
        """The board square on, before light and camera, and what the hand hides. A `?` is some other sign."""
        rng, canvas = np.random.default_rng([10, self._seed]), self._grid.copy()
        for index, letter in enumerate(board.replace("/", "")):
            if letter != ".":
                self._draw_mark(np.random.default_rng([5, self._seed, index]), canvas, self._middle(index), letter)
        if struck:
            first, last = (self._middle(index) + 0.05 * complex(_jitter(rng, ())) for index in struck)
            _stroke(canvas, [first + (last - first) * np.array([-0.2, 1.2])], self._nib, *self._inks[1])
        if self._style is Style.GLOSSY or (self._style is Style.COUNTERS and rng.random() < 0.3):
            canvas = _reflections(rng, canvas)
        hidden: Floats = np.zeros((SIDE, SIDE), np.float32)
        if hand_over is not None:
            hand = Hand(np.random.default_rng([6, self._seed]), (SIDE, SIDE), 0.6 * PITCH)
            canvas, hidden = _reach(hand, canvas, self._middle(hand_over) * PITCH)
        canvas[(self._off_paper > 0) & (hidden < 0.5)] = self._room[0, 0]
        return canvas, hidden

    def corners(self, index: int) -> Points:
        """A cell's top left and bottom right, in cells."""
        row, column = divmod(index, 3)
        return np.array([self._nodes[row, column], self._nodes[row + 1, column + 1]])

    def _middle(self, index: int) -> complex:
        row, column = divmod(index, 3)
        return complex(self._nodes[row : row + 2, column : column + 2].mean())

    def _blank(self, rng: Generator) -> Floats:
        if self._style is Style.CHALK:
            return flat((SIDE, SIDE), paint(rng, "gloom") + np.float32(0.08))
        if self._style is Style.PIECES and rng.random() < 0.3:
            return backdrop.surface(rng, (SIDE, SIDE), PITCH, paint(rng, "cream") * 0.6 + np.float32(0.3))
        canvas = flat((SIDE, SIDE), paint(rng, "W"))
        if self._style is Style.GLOSSY or (self._style is Style.COUNTERS and rng.random() < 0.6):
            canvas[PITCH:-PITCH, PITCH:-PITCH] = 0.8 * paint(rng, pick(rng, {"any": 2.0, "B": 1.0, "teal": 1.0})) + 0.1
        if self._style is Style.SHADOW and rng.random() < 0.3:  # Shaded with a crayon.
            slope = np.exp(1j * rng.uniform(0, np.pi)) * np.array([-0.7, 0.7])
            strokes = [at + slope * np.exp(0.1j * rng.normal()) for at in 2.5 + 2.5j + _jitter(rng, (70,))]
            _stroke(canvas, strokes, rng.uniform(2, 6), 0.6 * paint(rng, "any") + 0.3, rng.uniform(0.15, 0.45))
        if self._style is Style.PENCIL:
            turn = np.exp(1j * rng.uniform(0, np.pi) * rng.integers(2))
            lines = [
                (at + np.array([-4j, 4j])) * turn * way + 2.5 + 2.5j
                for at in np.arange(-4, 4, rng.uniform(0.2, 0.5))
                for way in (1, 1j)
            ]
            _stroke(canvas, lines, 1, as_floats([0.5, 0.35, 0.3]), rng.uniform(0.06, 0.2))
        return canvas

    def _ink(self, rng: Generator) -> tuple[Floats, float]:
        """A colour, and how well it covers."""
        if self._style is Style.CHALK:
            return paint(rng, "W"), rng.uniform(0.5, 0.9)
        if self._style is Style.PENCIL:
            return paint(rng, "K"), rng.uniform(0.3, 0.7)
        colour = paint(rng, pick(rng, {"K": 3.0, "navy": 1.0, "B": 1.0, "R": 1.5, "G": 1.0}))
        return colour, 1.0 if self._style in PRINTED else rng.uniform(0.35, 0.95)

    def _draw_grid(self, rng: Generator) -> Floats:
        canvas, boxed = self._paper.copy(), rng.random() < 0.4
        width = rng.uniform(2, 13) if self._style is Style.PIECES else self._nib
        if self._style in (Style.GLOSSY, Style.COUNTERS):
            self._inks[0], boxed = (0.6 * paint(rng, "K"), 1.0), True
        boxed |= self._style is Style.OVERSHOT
        for nodes in (self._nodes, self._nodes.T):
            for line in nodes if boxed else nodes[1:3]:
                short = self._wobble * rng.normal(0, 0.03 if boxed else 0.1, 2).clip(-0.15, 0.15)
                if self._style is Style.OVERSHOT:
                    short = rng.uniform(0, 0.4, 2) * (-1, 1)
                along = np.linspace(short[0], 3 + short[1], 40)
                path = np.interp(along, range(4), line) + (along - along.clip(0, 3)) * (line[3] - line[0]) / 3
                wave = np.sin(along * rng.uniform(2, 12) + rng.uniform(0, 6)) * self._wobble * rng.uniform(0, 0.02)
                colour, cover = self._inks[0]
                _stroke(
                    canvas,
                    [path + wave * (1 + 1j)],
                    width,
                    colour,
                    cover * (1 - 0.3 * min(1, self._wobble) * rng.random()),
                )
        return canvas

    def _draw_mark(self, rng: Generator, canvas: Floats, middle: complex, letter: str) -> None:
        colour, cover = self._inks[1 + (letter == "O")]
        if self._style not in PRINTED or letter == "?":
            radius = rng.uniform(max(0.15, 1.05 * self._nib / PITCH), 0.42)
            middle += (0.56 - radius) * 0.33 * complex(_jitter(rng, ()))
            _stroke(canvas, [middle + radius * path for path in _written(rng, letter)], self._nib, colour, cover)
            return
        if self._style is Style.COUNTERS:
            radius = np.random.default_rng([8, self._seed]).uniform(0.22, 0.43)
            rim = middle + (0.56 - radius) * 0.35 * complex(_jitter(rng, ())) + radius * np.exp(0.2j * np.arange(33))
            _stroke(canvas, [rim + 0.015 + 0.025j], 4, as_floats([0, 0, 0]), rng.uniform(0.15, 0.5))
            cv2.fillConvexPoly(canvas, _pixels(rim), (colour * rng.uniform(0.92, 1)).tolist(), shift=SUBPIXEL)
            return
        radius = np.random.default_rng([8, self._seed]).uniform(0.17, 0.33)
        middle += (0.42 - radius) * 0.35 * complex(_jitter(rng, ()))
        turn = radius * np.exp(1j * rng.normal(np.pi / 4, 0.3))
        ring = radius * np.exp(1j * np.linspace(0, 2 * np.pi, 30))
        paths = [ring * 0.9] if letter == "O" else [turn * np.array([-way, way]) for way in (1, 1j)]
        width = radius * PITCH * 0.4
        if self._pieces == "tiles and caps":
            base = ring * 0.9 if letter == "O" else 1.2 * turn * 1j ** np.arange(5)
            _stroke(canvas, [middle + base + 0.015 + 0.02j], 2, as_floats([0, 0, 0]), 0.25)
            cv2.fillConvexPoly(canvas, _pixels(middle + base), (0.7, 0.78, 0.8), shift=SUBPIXEL)
            paths, width = (paths, width * 0.7) if letter == "O" else ([0.8 * path for path in paths], 4)
        else:
            _stroke(canvas, [middle + path + 0.025 + 0.035j for path in paths], width, as_floats([0, 0, 0]), 0.3)
        _stroke(canvas, [middle + path for path in paths], width, colour, 1)


def _jitter(rng: Generator, shape: tuple[int, ...]) -> Points:
    return np.asarray(rng.normal(0, 1, shape).clip(-2, 2) + 1j * rng.normal(0, 1, shape).clip(-2, 2))


def _written(rng: Generator, letter: str) -> list[Points]:
    """The strokes of a handwritten letter about 2 across: slanted, bowed, lopsided, open or gone over twice."""
    along = np.linspace(-1, 1, 40)
    if letter == "?":
        signs = ([[-1 + 1j, 1 - 1j]], [[-1 - 1j, 1 - 1j], [-1j, 1j]], [[-1 - 1j, 1 - 1j, 1j]], [[-1 - 1j, 1j, 1 - 1j]])
        others = ([[-1 - 0.4j, 1 - 0.4j], [-1 + 0.4j, 1 + 0.4j]], [0.6 * _jitter(rng, (14,))])
        strokes = [np.array(stroke) for stroke in (*signs, *others)[rng.integers(6)]]
    elif letter == "X":
        strokes = [
            np.exp(1j * rng.normal(angle, 0.14))
            * (1.2 * rng.uniform(0.8, 1.1) * along + rng.normal(0, 0.12) + 1j * rng.normal(0, 0.1) * along**2)
            for angle in (np.pi / 4, -np.pi / 4)
        ]
    else:
        turns = rng.uniform(1.8, 2.3) if rng.random() < 0.12 else rng.uniform(0.93, 1.15)
        angle = rng.uniform(0, 7) + np.pi * turns * along
        strokes = [np.exp(1j * angle) * (1 + rng.normal(0, 0.08) * along + rng.normal(0, 0.03) * np.sin(3 * angle))]
    narrow, slant = rng.uniform(0.7, 1.1), rng.normal(0, 0.15)
    return [narrow * stroke.real + (slant + 1j) * stroke.imag for stroke in strokes]


def _pixels(path: Points) -> NDArray[np.int32]:
    return np.asarray(np.column_stack([path.real, path.imag]) * PITCH * 2**SUBPIXEL, np.int32)


def _stroke(canvas: Floats, paths: list[Points], width: float, colour: Floats, cover: float) -> None:
    mask: Picture = np.zeros((SIDE, SIDE), np.uint8)
    cv2.polylines(
        mask, [_pixels(path) for path in paths], False, (255,), max(1, round(width - 0.7)), cv2.LINE_AA, SUBPIXEL
    )
    x, y, across, down = cv2.boundingRect(mask)
    mask, canvas = mask[y : y + down, x : x + across], canvas[y : y + down, x : x + across]
    inked = np.nonzero(mask)
    canvas[inked] += (colour - canvas[inked]) * (mask[inked][:, None] * np.float32(cover / 255))


def hard_light(rng: Generator, scene: Floats) -> Floats:
    """With sharp shadows or the edge of a torch's beam, and maybe a coloured lamp."""
    for _ in range(rng.integers(1, 3)):
        lit = step(clouds(rng, scene.shape, *rng.integers(3, 6, 2)) + rng.normal(0, 0.3), rng.uniform(0.02, 0.3))
        tint = rng.normal(0, 0.5 if rng.random() < 0.2 else 0.08, 3)
        dimmed = as_floats(np.exp(tint - tint.max()) * rng.uniform(0.35, 0.8))
        scene = scene + shade(scene * (dimmed - 1), lit)
    return scene * np.float32(rng.uniform(1, 1.4))


def _reflections(rng: Generator, canvas: Floats) -> Floats:
    """With the streaks that a lamp makes on creased plastic."""
    shine: Floats = np.zeros((SIDE // 3, SIDE // 3), np.float32)
    for _ in range(rng.integers(2, 8)):
        path = 2.5 + 2.5j + 0.7 * _jitter(rng, ()) + np.cumsum(0.12 * (_jitter(rng, ()) + 0.5 * _jitter(rng, (5,))))
        cv2.polylines(
            shine, [_pixels(path / 3)], False, (rng.uniform(0.1, 0.5),), int(rng.integers(1, 5)), shift=SUBPIXEL
        )
    shine = blur(shine, rng.uniform(0.4, 2)) + blur(shine, 6)
    return canvas + shade(1 - canvas, as_floats(cv2.resize(shine, (SIDE, SIDE))))


def _reach(hand: Hand, canvas: Floats, target: complex) -> tuple[Floats, Floats]:
    """The canvas with the hand's knuckles, and not its spread fingertips, over the target; and what it hides."""
    spot = as_floats([target.real, target.imag])
    hidden = hand.draw(canvas, spot)[1]
    back = np.argwhere(hidden > 0.5).mean(axis=0)[::-1] - spot
    return hand.draw(canvas, as_floats(spot - 1.1 * PITCH * back / np.linalg.norm(back)))


def _viewpoint(rng: Generator, roll: float, shift: float) -> Floats:
    """The homography from the canvas to the picture. Unless shifted, the whole board is in view."""
    slant = cv2.Rodrigues(np.radians([rng.uniform(-32, 10), rng.uniform(-15, 15), 0]))[0]
    turn = cv2.Rodrigues(np.radians([0, 0, roll]))[0] @ slant
    centred = np.array([[1 / PITCH, 0, -2.5], [0, 1 / PITCH, -2.5], [0, 0, 1]])
    view = np.column_stack([turn[:, :2], (0, 0, rng.uniform(5, 10))]) @ centred
    corners = as_floats(
        cv2.perspectiveTransform(as_floats([[(0.8, 0.8), (4.2, 0.8), (4.2, 4.2), (0.8, 4.2)]]) * PITCH, view)
    )
    extent, half = np.abs(corners[0]).max(axis=0), np.array([WIDTH, HEIGHT]) / 2
    zoom = rng.uniform(0.4, 1) * (half / extent).min()
    x, y = half + rng.uniform(-1, 1, 2) * (half - zoom * extent)
    return as_floats(np.array([[zoom, 0, half[0] * (1 + shift) if shift else x], [0, zoom, y], [0, 0, 1]]) @ view)
