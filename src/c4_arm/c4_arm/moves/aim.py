"""Aim that corrects itself: remembers what became of each chip, and shifts the next drop to suit."""

import hashlib
import math
import threading
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np

from c4_arm.moves.belief import Belief, Shift
from c4_arm.moves.goals import unwritable
from c4_arm.rig import BOARDS, Layout, Pose, Rig, Station
from c4_arm.rig.safety import UnsafePath, check_path
from c4_geometry.kinematics import Array
from c4_graph.journal import Journal
from c4_interfaces.msg import GameState
from c4_language import Refused

REMEMBERED = 400  # drops for each board
MOST_TURN = 0.35  # rad; a joint that would go further for a small shift is changing the arm's posture
NO_SHIFT = (0.0, 0.0)
Result = tuple[int, Shift, int | None]  # the target, the shift, and the target that the chip went into


@dataclass(frozen=True)
class Drop:
    """The last one that was aimed. The arm may still be on its way in or out."""

    layout: str
    poses: str  # the layout's fingerprint
    target: int
    shift: Shift
    move: tuple[int, ...] = ()  # game_id, ply and attempt, from when the chip is let go until its fate is known


class Aim:
    """Any thread may call it. Each change is on disk before its method returns, unless there is a `failure`."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._lock = threading.RLock()
        self._results, self._drop = _read(journal.read() or {})  # by layout: its fingerprint, and its results
        self._beliefs: dict[str, Belief] = {}
        self._looked_for = False  # the game has been looking for the last chip

    @property
    def failure(self) -> str:
        return self._journal.failure

    def catch_up(self) -> None:
        """Writes again what could not be written."""
        with self._lock:
            if self._drop and self.failure:
                self._write(self._drop)

    def shift(self, rig: Rig, layout: Layout, target: int) -> Shift:
        """Along the row towards its last target, and across it to the left of that, seen from above."""
        if not (layout.aim_range and rig.model):
            return NO_SHIFT
        with self._lock:
            poses, results = self._results.get(layout.name, ("", []))
            never_failed = all(result == (result[0], NO_SHIFT, result[0]) for result in results)
            if never_failed or poses != _fingerprint(layout):
                return NO_SHIFT
            if poses not in self._beliefs:
                self._beliefs = {poses: Belief(_survey(rig, layout)[0], layout.board.flat)}
                for result in results:
                    self._beliefs[poses].learn(*result)
            best = self._beliefs[poses].best(target, layout.aim_range)
        safe = (shift for shift in (best, (best[0] / 2, best[1] / 2)) if _shifted(rig, layout, target, shift))
        return next(safe, NO_SHIFT)

    def is_unchanged(self, rig: Rig, layout: Layout, target: int) -> bool:
        drop = self._drop
        return bool(drop and (drop.target, drop.shift) == (target, self.shift(rig, layout, target)))

    def take(self, rig: Rig, layout: Layout, target: int) -> Station:
        """Where to let the next chip go."""
        with self._lock:
            self._keep(Drop(layout.name, _fingerprint(layout), target, self.shift(rig, layout, target)))
            if self.failure:  # a new process could not back out along a line that it does not know
                raise Refused(unwritable(self.failure))
            return self.with_last_line(rig).layouts[layout.name].stations.get("aimed") or _taught(layout, target)

    def with_last_line(self, rig: Rig) -> Rig:
        """The rig with the last shifted station beside the taught ones, so that a route can back out of it."""
        drop = self._drop
        layout = rig.layouts.get(drop.layout) if drop else None
        if not (drop and layout and layout.games and drop.shift != NO_SHIFT and drop.poses == _fingerprint(layout)):
            return rig
        if (station := _shifted(rig, layout, drop.target, drop.shift)) is None:
            return rig
        layout = replace(layout, stations={**layout.stations, "aimed": station})
        return replace(rig, layouts={**rig.layouts, layout.name: layout})

    def let_go(self, move: tuple[int, ...]) -> None:
        """The chip that was last aimed has left the gripper, for this game_id, ply and attempt."""
        with self._lock:
            if self._drop:
                self._keep(replace(self._drop, move=move))

    def begin(self, move: tuple[int, ...]) -> None:
        """The game asks for a later attempt at a ply only when it has seen that the chip is not in."""
        with self._lock:
            if self._drop and self._drop.move[:2] == move[:2] and self._drop.move < move:
                self.ended(None)

    def hear(self, game: Any, picture: Sequence[int]) -> None:
        """From a GameState, and the cells of the last steady picture."""
        with self._lock:
            drop = self._drop
            if not (drop and drop.move):
                return
            board, (game_id, ply, _) = BOARDS[drop.layout], drop.move
            if game.game_id != game_id:
                self._keep(replace(drop, move=()))
            elif len(game.history) > ply:
                turn = game.history[ply]
                cell = turn.move.row * board.columns + turn.move.column
                on_board = turn.move.column < board.columns and cell < len(picture) == board.rows * board.columns
                if on_board and picture[cell] == turn.colour:
                    self.ended(cell if board.flat else turn.move.column)
                else:  # the game went on without seeing it
                    self._keep(replace(drop, move=()))
            elif game.phase == GameState.CONFIRMING:
                self._looked_for = True
            elif game.phase == GameState.MOVING and self._looked_for:  # so a chip that a person now puts in is not ours
                self.ended(None)

    def ended(self, landed: int | None) -> None:
        """The chip that was last aimed went into this target or, for None, into none."""
        with self._lock:
            if (drop := self._drop) is None:
                return
            poses, results = self._results.get(drop.layout, ("", []))
            result = (drop.target, drop.shift, landed)
            self._results[drop.layout] = (drop.poses, [*(results if poses == drop.poses else []), result][-REMEMBERED:])
            if poses != drop.poses:
                self._beliefs.clear()
            elif belief := self._beliefs.get(poses):
                belief.learn(*result)
            self._keep(replace(drop, move=()))

    def _keep(self, drop: Drop) -> None:
        self._drop, self._looked_for = drop, False
        self._write(drop)

    def _write(self, drop: Drop) -> None:
        self._journal.write({"results": self._results, "drop": astuple(drop)})


def _taught(layout: Layout, target: int) -> Station:
    return layout.stations[layout.board.targets[target]]


def _fingerprint(layout: Layout) -> str:
    """The dispenser counts too, because it decides how a chip sits in the jaws."""
    stations = [layout.stations.get(name) for name in ("dispenser", *layout.board.targets)]
    numbers = [round(value, 5) + 0.0 for station in stations if station for value in station.at]
    return hashlib.sha256(repr([float(number) for number in numbers]).encode()).hexdigest()[:16]


def _survey(rig: Rig, layout: Layout) -> tuple[Array, Array]:
    """The targets from the board's middle, and the directions along and across in the arm's own X and Y."""
    assert rig.model
    places = np.array([rig.model.tool_pose(layout.stations[name].at)[:2] for name in layout.board.targets])
    x, y = places[layout.board.columns - 1] - places[0]
    yaw = math.atan2(y, x)
    axes = np.array([[math.cos(yaw), math.sin(yaw)], [-math.sin(yaw), math.cos(yaw)]])
    return (places - places.mean(axis=0)) @ axes.T, axes


def _shifted(rig: Rig, layout: Layout, target: int, shift: Shift) -> Station | None:
    """None if the arm cannot get there, or not safely. The height and the tilt of the tool stay as they were taught."""
    model, station = rig.model, _taught(layout, target)
    if model is None:
        return None
    step = np.array(shift) @ _survey(rig, layout)[1]
    poses: dict[str, Pose] = {}
    for part in ("over", "at"):
        if taught := getattr(station, part):
            x, y, *rest = model.tool_pose(taught)
            pose = model.solve((x + step[0], y + step[1], *rest), taught)
            if pose is None or np.abs(np.subtract(pose, taught)).max() > MOST_TURN:
                return None
            poses[part] = pose
    station = replace(station, **poses)
    try:
        check_path(rig, layout, [layout.wait, *station.way_in])
    except UnsafePath:
        return None
    return station


def _read(stored: dict[str, Any]) -> tuple[dict[str, tuple[str, list[Result]]], Drop | None]:
    """A file that makes no sense is as good as none: the arm then aims as it was taught."""

    def target(layout: str, number: Any) -> int:
        return range(len(BOARDS[layout].targets)).index(number)

    def shift(along: Any, across: Any) -> Shift:
        if not math.hypot(along, across) < 1:
            raise ValueError
        return (float(along), float(across))

    try:
        results = {
            name: (
                str(poses),
                [(target(name, a), shift(*s), None if b is None else target(name, b)) for a, s, b in rows],
            )
            for name, (poses, rows) in stored["results"].items()
        }
        layout, poses, number, last, move = stored["drop"]
        key = tuple(int(move[index]) for index in range(3)) if move else ()
        if min(key, default=0) < 0:
            raise ValueError
        return results, Drop(layout, str(poses), target(layout, number), shift(*last), key)
    except (LookupError, ValueError, TypeError, AttributeError, OverflowError):
        return {}, None
