"""The reader for Connect 4 and PopOut."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from c4_language import Words, say
from c4_rules import chip_colours
from c4_vision.connect4.appearance import CERTAIN, likeness, overlooked
from c4_vision.connect4.colours import likeliest_colours
from c4_vision.connect4.gravity import USUAL_SET, Stack, for_set, likeliest_set, stack
from c4_vision.connect4.lattice import COLUMNS, HOLES, ROWS, Lattice
from c4_vision.connect4.light import Relighting, evened, unevenness
from c4_vision.connect4.locate import INNER, Sighting, locate, settle
from c4_vision.connect4.memory import Memory
from c4_vision.connect4.network import CELL, LETTERS, name_chips_carefully
from c4_vision.connect4.tracker import Tracker
from c4_vision.layers import log_softmax
from c4_vision.pixels import Floats, Mask, Picture
from c4_vision.reading import EMPTY, NO_REASON, Reading, Status

SURE = 2 / 3
"""The least confidence in any cell at which a picture is read: twice as likely as not."""
SURE_LIVE, SURE_OF_CHANGE = 0.75, 0.9
"""The same in a game, where the next frame gives another chance, and for a cell that has changed."""
GAP_COST, GAP_COST_LIVE = 5.0, 0.5
"""Log odds against a chip in mid-air: at first sight, and in a game, when the hole's look is known."""
FOREIGN = -4.5
"""A cell whose log likelihood of being empty or of the set's colours is below this holds another colour."""
PATIENCE = 10
"""After so many frames in doubt, what a new reader would read is taken instead."""
EMPTY_ODDS = 3.0
"""Log odds that a game's first board is empty, if no chip on it is sure."""
RULED_OUT = -50.0
"""The log probability that a hole in which only the light has changed holds something else."""
SHADE = 0.5
"""A board whose light is this uneven, as a log ratio, is partly in shadow."""
NONE: Mask = np.zeros((ROWS, COLUMNS), bool)

NO_BOARD = Reading(Status.NO_BOARD, say("vision-no-holes"))
GREY = say("vision-grey")
REASONS = {
    Status.CUT_OFF: say("vision-holes-cut-off"),
    Status.COVERED: say("vision-holes-covered"),
}


def _about_hole(code: str, index: int, **facts: str) -> Words:
    """Rows count from the bottom, as a player counts them."""
    return say(code, column=int(index) % COLUMNS + 1, row=ROWS - int(index) // COLUMNS, **facts)


def _reading(sighting: Sighting, board: Stack, doubt: Words, *, bare: bool = False) -> Reading:
    status, covered = Status.OK if bare else sighting.status, sighting.covered & (not bare)
    hidden = covered | ~sighting.in_view[INNER]
    return Reading(
        Status.UNSURE if status is Status.OK and doubt else status,
        REASONS.get(status, doubt),
        board.rows,
        tuple(np.where(hidden, 0.0, board.confidence).ravel().tolist()),
        tuple(covered.ravel().tolist()),
        sighting.lattice.centres,
        board.at_rest,
    )


def _doubt(confidence: NDArray[np.float64], least: float) -> Words:
    return NO_REASON if confidence.min() >= least else _about_hole("vision-hole-unclear", int(confidence.argmin()))


def _cells(board: Stack, pieces: str) -> NDArray[np.intp]:
    return np.array(list(map((EMPTY + pieces).index, "".join(board.rows))))


def _empty(board: Stack) -> Mask:
    return np.asarray(np.array([list(row) for row in board.rows]) == EMPTY)


def _plainly_empty(sighting: Sighting) -> Mask:
    return np.asarray(sighting.letters[..., 0] > np.log(CERTAIN))


def _plainly_filled(sighting: Sighting) -> Mask:
    return np.asarray(sighting.letters[..., 0] < np.log(1 - CERTAIN))


def _is_grey(picture: Picture) -> bool:
    step = max(1, len(picture) // 60)
    # Nearly always, a few pixels are enough to show some colour.
    samples = (picture[::apart, ::apart].astype(np.int16) for apart in (8 * step, step))
    return all(np.abs(sample[..., ::2] - sample[..., 1:2]).max() <= 3 for sample in samples)


def _second_look(sighting: Sighting, board: Stack, known: Mask = NONE) -> tuple[Stack, Words]:
    """With no earlier frame to go by: the board, unsure of any hole that shows a chip's colour, and what is odd."""
    empty = _empty(board)
    missed = overlooked(sighting.looks, sighting.letters, empty) & ~known
    board = replace(board, confidence=np.where(missed, np.minimum(board.confidence, 0.5), board.confidence))
    if not missed.any():
        return board, NO_REASON
    return board, _hanging(empty & ~missed) or _about_hole("vision-hole-coloured", int(missed.argmax()))


def _hanging(empty: Mask) -> Words:
    hanging = np.flatnonzero(~empty[:-1] & empty[1:])
    return _about_hole("vision-chip-hangs", hanging[-1]) if len(hanging) else NO_REASON


def _stack_any_set(sighting: Sighting) -> Stack:
    letters = name_chips_carefully(sighting.window)
    colours = likeliest_set(letters, GAP_COST)
    scores = for_set(letters, colours)
    return stack(log_softmax(scores + likeness(sighting.looks, log_softmax(scores))), colours, GAP_COST)


def _is_sideways(lattice: Lattice) -> bool:
    across, down = np.abs(lattice.steps)
    return bool(across[0] * down[1] < across[1] * down[0])


class ChipReader:
    """Reads a standing board of 7 x 6 holes. `colours` holds the letters of chips 1 and 2, or none to learn them."""

    shape = (ROWS, COLUMNS)

    def __init__(self, colours: str = "RY") -> None:
        self.pieces = self.colours = colours or USUAL_SET
        """The letters of 1 and 2 in the newest frame, and on the last steady board."""
        self.to_move = 1
        self._named = bool(colours)
        self._tracker, self._doubted, self._doubts = Tracker(), False, 0
        self._memory: Memory | None = None
        self._steady: NDArray[np.intp] = np.zeros(ROWS * COLUMNS, np.intp)
        self._window: Picture | None = None  # of the steady board
        self._misled = NONE  # the holes that the newest frame's light put in doubt, or made look like something else
        self._shade = 0.0  # how uneven the light was, if the steady board was read with no memory
        self._was_empty = self._dismissed = NONE  # holes ever plainly empty, and those empty only on a person's word
        self._newest: tuple[Sighting, NDArray[np.intp], bool] | None = None
        self._learnt = False
        self._board: Stack | None = None  # as last seen whole
        self._kept: tuple[Sighting, int, Reading] | None = None  # while this is seen, and this player is to move

    @property
    def _tinted(self) -> bool:
        return set(self.pieces).isdisjoint("KW")

    def read(self, picture: Picture) -> Reading:
        """Read a picture of a set of any colours, any way up."""
        sighting = locate(picture)
        if sighting is None:
            return NO_BOARD
        if sighting.too_small:
            return Reading(Status.NO_BOARD, sighting.too_small)
        board = _stack_any_set(sighting)
        doubt = NO_REASON
        sideways = _is_sideways(sighting.lattice)
        if sighting.status is Status.OK and (sideways or board.evidence < -GAP_COST / 2):
            centres = sighting.lattice.pixels(HOLES)[::-1, ::-1].reshape(-1, 2)
            lattice = Lattice.through(HOLES.reshape(-1, 2), centres, bent=True) or sighting.lattice
            turned = settle(Sighting.of(lattice, picture), picture)
            other = _stack_any_set(turned)
            if other.evidence > (board.evidence if sideways else max(-1.0, board.evidence + GAP_COST)):
                sighting, board, other = turned, other, board
            if sideways and other.rows != board.rows and board.evidence < other.evidence + GAP_COST / 2:
                doubt = say("vision-which-way-up")
        board, odd = _second_look(sighting, board)
        doubt = GREY if _is_grey(picture) else odd or _hanging(_empty(board)) or doubt
        return _reading(sighting, board, doubt or _doubt(board.confidence, SURE))

    def track(self, frame: Picture) -> Reading:
        """Read a camera's next frame, in the set's own colours."""
        sighting = self._tracker.follow(frame, doubted=self._doubted, tinted=self._tinted)
        if self._kept and self._kept[:2] == (sighting, self.to_move):
            return self._kept[2]
        self._newest, self._kept, self._learnt = None, None, False
        if sighting is None:
            return NO_BOARD
        reading = self._track(sighting, frame)
        if reading.status is not Status.UNSURE and not self._doubted:
            self._kept = (sighting, self.to_move, reading)
        return reading

    def _track(self, sighting: Sighting, frame: Picture) -> Reading:
        if sighting.too_small:
            return Reading(Status.NO_BOARD, sighting.too_small)
        memory = self._memory
        bare = bool(memory and sighting.status is Status.COVERED and memory.is_bare(sighting.window, sighting.covered))
        whole = bare or sighting.status is Status.OK
        if self._board and not whole:  # Nobody may act on part of a board, so its chips are not read again.
            self._doubted, self._doubts = False, 0
            return _reading(sighting, self._board, NO_REASON)
        looks = sighting.looks
        trust = memory.trust(looks) if memory else 0.0
        if not self._named:
            self._learn_colours(sighting.letters, looks)
        # A first look in shadow may have been wrong, and memory would keep it so.
        lifted = self._shade > SHADE and unevenness(sighting.window) < self._shade - SHADE
        lifted = lifted and not self._judge_afresh(sighting, NONE)[1]
        trust = 0.0 if lifted else trust
        board, doubt = self._judge(sighting, trust, NONE) if trust else self._judge_afresh(sighting, NONE)
        relit = self._misled = NONE
        if self._window is not None and not lifted and (doubt or (_cells(board, self.pieces) != self._steady).any()):
            light = Relighting(sighting.window, self._window)
            relit, differs = self._relit(sighting, light), _cells(board, self.pieces) != self._steady
            self._misled = relit & (differs.reshape(ROWS, COLUMNS) | (board.confidence < SURE_LIVE))
            board, doubt = self._judge(sighting, trust, relit) if trust else self._judge_afresh(sighting, relit)
            doubt = doubt or self._doubt_in_shadow(sighting, board, light)
        self._doubts = self._doubts + 1 if doubt and sighting.status is Status.OK else 0
        if trust and self._doubts > PATIENCE:
            afresh, fresh_doubt = self._judge_afresh(sighting, relit)
            board, doubt = (board, doubt) if fresh_doubt else (afresh, NO_REASON)
        self._doubted = bool(doubt)

        if _is_grey(frame) and not (self._named and set(self.pieces) == set("KW")):
            return _reading(sighting, board, GREY)
        if _is_sideways(sighting.lattice):
            return _reading(sighting, board, say("vision-sideways"))
        if whole:
            self._board = board
            self._newest = (sighting, _cells(board, self.pieces), trust > 0.5)
        return _reading(sighting, board, doubt, bare=bare)

    def _relit(self, sighting: Sighting, light: Relighting) -> Mask:
        """The holes whose change since the steady board is put down to the light."""
        relit = light.holes(tinted=self._tinted)
        missed = relit & _plainly_filled(sighting) & (self._steady.reshape(ROWS, COLUMNS) == 0)
        if self._memory and missed.any():  # The chip may have come in a shadow, before the last steady board.
            relit &= ~missed | Relighting(sighting.window, self._memory.first_window).holes(tinted=self._tinted)
        return relit

    def _doubt_in_shadow(self, sighting: Sighting, board: Stack, light: Relighting) -> Words:
        """A shadow's edge spoils a hole's look, so there memory alone may not say that a chip has come."""
        come = ~_empty(board) & (self._steady.reshape(ROWS, COLUMNS) == 0)
        return _doubt(np.where(come & light.crossed() & _plainly_empty(sighting), 0.0, 1.0), SURE)

    def learn(self) -> None:
        """Remember the newest frame's board, and how each of its holes looks."""
        if self._newest is None or self._learnt:
            return
        sighting, cells, same_scene = self._newest
        window, filled = sighting.window, cells.reshape(ROWS, COLUMNS) > 0
        if self._window is not None and self._misled.any():
            if (cells == self._steady).all():
                return
            # One of them may hide a real move, so they keep their old looks until the light is better.
            window = np.where(np.pad(self._misled, 1).repeat(CELL, 0).repeat(CELL, 1)[..., None], self._window, window)
        if (filled[:-1] & self._dismissed[1:] & ~filled[1:]).any():  # A chip rests on it, so it is a chip after all.
            self._memory = self._window = self._kept = self._newest = None
            self._dismissed = NONE
            return
        gone = self._dismissed & _plainly_empty(sighting)
        if gone.any() and self._window is not None:
            gone &= ~Relighting(window, self._window).holes(tinted=self._tinted)
        same_scene &= not gone.any()  # or the next chip there would pass for what was dismissed
        self._dismissed = self._dismissed & ~gone & ~filled
        self._was_empty = self._was_empty | (_plainly_empty(sighting) & ~filled & ~self._dismissed)
        cleared = self._steady.any() and not cells.any()
        if not same_scene or (cells != self._steady).any():
            self._kept = None  # The same picture may now be read otherwise.
        if self._memory is None:
            self._shade = unevenness(window)
        elif (cells != self._steady).any():
            self._shade = 0.0
        elif not same_scene:
            self._shade = min(self._shade, unevenness(window))
        if self._memory and same_scene and not cleared:
            self._memory.learn(window, cells)
        else:
            self._memory = Memory(window, cells)
        self._steady, self._window, self.colours, self._learnt = cells, window, self.pieces, True

    def sees_chips(self) -> bool:
        """Whether the newest frame shows plain chips that are no background: several, or one that was seen to come."""
        if self._newest is None:
            return False
        sighting, cells, _ = self._newest
        chips = _plainly_filled(sighting) & (cells.reshape(ROWS, COLUMNS) > 0)
        return bool(np.count_nonzero(chips) > 1 or (chips & self._was_empty).any())

    def call_empty(self) -> bool:
        """Take the newest frame as showing an empty board, if it shows a whole one with no plain chips."""
        if self._newest is None or self.sees_chips():
            return False
        self._dismissed = self._dismissed | (self._newest[1].reshape(ROWS, COLUMNS) > 0)
        self._newest, self._learnt = (self._newest[0], np.zeros_like(self._steady), False), False
        self.pieces, self._misled = self.colours if self._named else USUAL_SET, NONE
        self.learn()
        self._shade = 0.0
        return True

    def _judge_afresh(self, sighting: Sighting, relit: Mask) -> tuple[Stack, Words]:
        """With no memory, a board that is partly in shadow must read the same with its light evened out."""
        board, doubt = self._judge(sighting, 0.0, relit)
        if doubt or unevenness(sighting.window) < SHADE:
            return board, doubt
        other, _ = self._judge(replace(sighting, window=evened(sighting.window)), 0.0, relit)
        return board, _doubt(np.asarray(_cells(board, self.pieces) == _cells(other, self.pieces), float), SURE)

    def _judge(self, sighting: Sighting, trust: float, relit: Mask) -> tuple[Stack, Words]:
        """The likeliest board and any doubt of it, with so much `trust` in memory. `relit` holes stay as they are."""
        memory, looks = self._memory if trust else None, sighting.looks
        seen = for_set(sighting.letters, self.pieces)
        scores = log_softmax(seen + likeness(looks, seen))
        if memory:
            scores += trust * (memory.weigh(looks, scores) - scores)
        elif not self._steady.any() and scores[..., 0].min() > np.log(1 - CERTAIN):
            scores[..., 0] += EMPTY_ODDS
        scores[self._dismissed & _plainly_empty(sighting)] = (0, RULED_OUT, RULED_OUT)  # Its change is no new chip.
        scores[relit] = np.where(self._steady[relit.ravel(), None] == np.arange(3), 0, RULED_OUT)
        board = stack(scores, self.pieces, GAP_COST + trust * (GAP_COST_LIVE - GAP_COST))
        if memory:
            changed = _cells(board, self.pieces) != self._steady
            doubt = _doubt(np.where(changed, board.confidence.ravel(), 1.0), SURE_OF_CHANGE)
        else:
            board, doubt = _second_look(sighting, board, relit)
        foreign = np.where(relit, 0, seen.max(-1))
        if memory and foreign.min() < FOREIGN:
            foreign[memory.unchanged(looks)] = 0
        if foreign.min() < FOREIGN:
            doubt = self._foreign(sighting.letters, int(foreign.argmin()))
        return board, doubt or _doubt(board.confidence, SURE_LIVE)

    def _learn_colours(self, letters: Floats, looks: Floats) -> None:
        chips = letters[..., 0] < -2
        if self._memory and chips.any():
            chips &= ~self._memory.still_empty(looks)
        steady = self._steady.tolist()
        in_play = "".join(colour for player, colour in enumerate(self.colours, 1) if player in steady)
        self.pieces = likeliest_colours(letters[chips], self.colours, in_play, self.to_move)

    def _foreign(self, letters: Floats, index: int) -> Words:
        letter = LETTERS[int(letters.reshape(ROWS * COLUMNS, -1)[index].argmax())]
        name = next(name for name, its in chip_colours.LETTERS.items() if its == letter)
        return _about_hole("vision-colour-not-named" if self._named else "vision-third-colour", index, colour=name)
