"""The routines for loose pieces. A transfer looks, acts and looks again, until it is seen to be done."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

from numpy.typing import ArrayLike

from c4_arm.drivers.interface import Grip
from c4_arm.motion import routes
from c4_arm.motion.grasps import Descent, Grasps
from c4_arm.motion.guarded import Disturbed, GuardedHardware
from c4_arm.moves import goals
from c4_arm.moves.goals import Goal, Phase, Step
from c4_arm.moves.journal import Grasp, Stage
from c4_arm.moves.places import Places
from c4_arm.moves.routines import Do, Routines
from c4_arm.moves.sight import Sight
from c4_arm.rig import Layout, Pose
from c4_arm.rig.safety import UnsafePath
from c4_arm.rig.sag import sagged
from c4_geometry.things import Thing
from c4_language import Refused, say
from c4_rules.transfers import SUPPLY, TRAY, Place, Transfer, Where

TRIES = 4  # at one transfer
PATIENCE = 4.0  # s for a steady look at the table
GLANCE = 0.45  # s for a look at the jaws
TOSS = 0.003  # m higher that a piece is let go beside the board, in case a stretched arm sinks before it settles
MOST_OUT = 0.012  # m; jaws that seem to be further from their place were not rightly seen


class LooseRoutines(Routines):
    _body: GuardedHardware

    def __init__(self, *arguments: Any, sight: Sight) -> None:
        super().__init__(*arguments)
        self._sight = sight
        self._things: Sequence[Thing] = sight.steady.things
        self._came: ArrayLike = 0.0  # the way that each joint last moved

    def run(self, goal: Goal, colour: int = 0) -> None:
        """After a hand has been at a flat board, it looks again, and goes on as it would after a stop."""
        self._body.wary = self._layout.board.flat
        try:
            while True:
                with suppress(Disturbed):
                    return super().run(goal, colour)
        finally:
            self._body.wary = False

    def _step(self, goal: Step) -> None:
        if goal.step != Do.CLEAR or not self._layout.board.flat:
            return super()._step(goal)
        self._settle()
        self._follow_board()
        self._put_away()
        for _ in range(2 * len(self._look().pieces()) + TRIES):
            places = self._look()
            if not (left := [one for one in places.pieces() if places.is_on_board(one)]):
                return None
            self._bring(left, TRAY)
        raise Refused(goals.CANNOT_CLEAR)

    def _transfer(self, transfer: Transfer, stage: Stage) -> None:
        if not self._layout.board.flat:
            return super()._transfer(transfer, stage)
        self._settle()
        self._follow_board()
        if self._held and (self._held.side != transfer.side or self._is_unasked(transfer, stage)):
            self._put_away()
        for tries in range(TRIES + 1):
            places = self._look()
            if stage is Stage.BEGUN and not tries:
                self._journal.note(occupied=places.occupied())
                self._reach(Stage.LOOKED)
            if self._held:
                self._set_down(transfer.target)
            elif not (pieces := self._to_move(places, transfer)):
                return None
            elif tries == TRIES:
                break
            elif not self._bring(pieces, transfer.target):
                continue
            places, done = self._look(), False
            try:
                done = not self._to_move(places, transfer)
            finally:  # a try that needs a person is a miss too
                self._sight.misses += not done
        raise self._came_up_empty()

    def _is_unasked(self, transfer: Transfer, stage: Stage) -> bool:
        """A spare piece that was fetched early does not do for one that must leave its place."""
        return stage is Stage.BEGUN and transfer.source.kind not in (Where.SUPPLY, Where.TRAY)

    def _to_move(self, places: Places, transfer: Transfer) -> list[Thing]:
        """The pieces of which one must still be moved. A piece that was dropped on the way comes first."""
        side, source, target = transfer.side, transfer.source, transfer.target
        rightly = {*self._journal.entry.occupied, *[places.cell(target)] * (target.kind == Where.CELL)}
        strays, leaving = (
            places.strays(side, rightly),
            [] if source.kind in (SUPPLY.kind, TRAY.kind) else places.at(source, side),
        )
        if target.kind in (SUPPLY.kind, TRAY.kind):
            return strays or leaving
        if places.at(target, side):
            return []
        if any(one.gaps(places.point(target)) < 0 for one in places.things if not one.side):
            raise Refused(goals.NO_ROOM)  # such as a piece that has landed on its edge
        return strays or leaving or places.at(SUPPLY, side) or self._none_in_reach(side)

    def _fetch(self) -> None:
        if self._held and self._colour not in (0, self._held.side):
            self._put_away()
        for _ in range(TRIES):
            side = self._colour or 1
            if self._held or self._bring(self._look().at(SUPPLY, side) or self._none_in_reach(side)):
                return
        raise self._came_up_empty()

    def _stow(self) -> None:
        self._put_away()

    def _settle(self, keep_pressing: bool = False) -> None:
        """Jaws that were cut short finish what they were doing, and then the arm leaves the table."""
        grasp = self._journal.entry.grasp
        if grasp is Grasp.TAKING:
            self._close()
        elif grasp in (Grasp.RELEASING, Grasp.STOWING):
            self._body.grip(Grip.OPEN)
        if grasp in (Grasp.RELEASING, Grasp.STOWING) or (grasp is Grasp.HELD and self._has_lost_chip()):
            self._journal.note(grasp=Grasp.EMPTY)

    def _go(self, phase: Phase, way_in: Sequence[Pose], layout: Layout | None = None) -> None:
        """The taught lines begin at the waiting pose, and the way to that is found among the things."""
        self._announce(phase)
        here = self._body.position
        if self._is_astray(here):
            self._travel([self._layout.wait], exactly=True)
        super()._go(phase, way_in, layout)

    def _is_astray(self, here: Pose) -> bool:
        try:
            return routes.plan(self._rig, here, routes.branch(self._rig, self._layout)).astray
        except UnsafePath:
            return True

    @property
    def _held(self) -> Thing | None:
        entry = self._journal.entry
        return entry.piece if entry.grasp is Grasp.HELD else None

    @property
    def _grasps(self) -> Grasps:
        return Grasps(self._rig, self._layout, self._things, self._journal.entry.opening)

    def _tool(self) -> tuple[float, ...]:
        assert self._rig.model
        return tuple(self._rig.model.body.tip(sagged(self._rig, self._body.position))[:3, 3].tolist())

    def _look(self) -> Places:
        """From the waiting pose, where the arm hides nothing."""
        if not self._rig.near(self._body.position, self._layout.wait):
            self._retract()
        if not (look := self._sight.wait(self._tool(), lambda look: look.steady, PATIENCE, self._body.dwell)):
            raise Refused(goals.NO_SIGHT)
        self._things, self._sight.steady = look.things, look
        return self._places()

    def _places(self) -> Places:
        return Places(self._rig, self._layout, self._things)

    def _none_in_reach(self, side: int) -> NoReturn:
        self._sight.none_to_take = tuple(one.place for one in self._things if one.side == side)
        raise Refused(goals.NONE_IN_REACH)

    def _bring(self, pieces: Sequence[Thing], target: Place | None = None) -> bool:
        """Whether it took one of them, and set it down if there is a `target`. It starts at the waiting pose."""
        if not (descent := self._choose(pieces)):
            self._none_in_reach(pieces[0].side)
        done = self._take_piece(descent) if target is None else self._carry(descent, target)
        self._sight.misses += not done
        return done

    def _carry(self, descent: Descent, target: Place) -> bool:
        """One try, which a policy may take over."""
        if taken := self._take_piece(descent):
            self._set_down(target)
        return taken

    def _choose(self, pieces: Sequence[Thing]) -> Descent | None:
        """With the jaws open, since only they can tell how wide that is."""
        self._announce(Phase.FETCHING)
        self._journal.note(opening=self._open_for(pieces))
        return self._grasps.take(pieces)

    def _open_for(self, pieces: Sequence[Thing]) -> float:
        self._body.grip(Grip.OPEN)
        return self._body.gripper_status.position or 0.0

    def _take_piece(self, descent: Descent) -> bool:
        self._travel([descent.over, descent.near], but=descent.piece)
        self._go_down(descent)
        assert self._layout.loose
        lift = self._height(descent.at) - self._layout.loose.table
        hold = {"piece": descent.piece, "held_at": lift, "held_in": descent.at}
        self._journal.note(grasp=Grasp.TAKING, source=self._layout.name, **hold)
        self._things = [one for one in self._things if one is not descent.piece]
        return self._close()

    def _go_down(self, descent: Descent) -> None:
        grasps = self._grasps
        at = grasps.shifted(descent, -self._seen_out(descent))
        asked, self._came = grasps.commanded(descent.near, [at], self._came)
        self._body.travel(asked)

    def _close(self) -> bool:
        holds = self._body.grip(Grip.CLOSE) is not False
        self._journal.note(grasp=Grasp.HELD if holds else Grasp.EMPTY)
        return holds

    def _seen_out(self, descent: Descent) -> complex:
        """How far the camera sees the tool from where it should be."""
        assert self._rig.model
        if not any(self._rig.play):  # its maker has calibrated it better than a webcam could
            return 0j
        look = self._sight.wait(self._tool(), lambda look: look.tool_seen, GLANCE, self._body.dwell)
        out = complex(*look.tool_seen[:2]) - complex(*self._rig.model.body.tip(descent.near)[:2, 3]) if look else 0j
        return out if abs(out) < MOST_OUT else 0j

    def _put_away(self) -> None:
        if self._held:
            self._set_down(TRAY)

    def _set_down(self, place: Place) -> None:
        held, places, grasps = self._held, self._places(), self._grasps
        assert held
        away = place.kind in (SUPPLY.kind, TRAY.kind)
        self._announce(Phase.STOWING if away else Phase.CARRYING)
        spots = places.free_spots(held) if away else [places.point(place)]
        lying = (replace(held, x=spot.real, y=spot.imag) for spot in spots)
        here, held_at = sagged(self._rig, self._body.position), self._held_at(place)
        if not (descent := next(filter(None, (grasps.put(one, held_at, here) for one in lying)), None)):
            self._retract()
            raise Refused(goals.NO_ROOM)
        self._lower(descent)
        self._announce(Phase.RELEASING)
        self._commit(Stage.RELEASED, grasp=Grasp.RELEASING, piece=descent.piece)
        self._body.grip(Grip.OPEN)
        self._journal.note(grasp=Grasp.EMPTY)
        self._sight.transfers += 1
        self._things = [*self._things, descent.piece]

    def _held_at(self, place: Place) -> float:
        return self._journal.entry.held_at + TOSS * (place.kind in (SUPPLY.kind, TRAY.kind))

    def _lower(self, descent: Descent) -> None:
        self._travel([descent.over, descent.at])

    def _release(self) -> None:
        super()._release()
        self._sight.transfers += 1

    def _travel(self, poses: Sequence[Pose], but: Thing | None = None, exactly: bool = False) -> None:
        """Up from the table, round whatever is in the way to the first pose, and on by the others."""
        grasps, here = self._grasps, sagged(self._rig, self._body.position)
        up = grasps.way_up(here, self._held, self._journal.entry.piece)
        if (way := grasps.way([here, *up][-1], poses[0], self._held, but)) is None:
            raise UnsafePath(say("arm-would-touch"))
        asked, self._came = grasps.commanded(here, [*up, *way, *poses[1:]], self._came)
        self._body.travel([*asked[:-1], poses[-1] if exactly else asked[-1]])

    def _height(self, pose: Pose) -> float:
        assert self._rig.model
        return float(self._rig.model.body.tip(pose)[2, 3])
