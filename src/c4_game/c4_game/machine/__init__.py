"""The game as a pure state machine: `(state, event) -> (state, commands)`.

An event only updates what is known. What to do is then worked out afresh from the whole state, so a lost
message or a restarted node is put right by the next event, with no special path.
"""

from dataclasses import replace

from c4_game.events import (
    Answered,
    ArmFinished,
    ArmSaid,
    Checkpoint,
    Continue,
    Event,
    LevelChosen,
    NewGame,
    RefereeSaid,
    Saw,
    Silence,
)
from c4_game.machine.act import act
from c4_game.machine.commands import Command
from c4_game.machine.follow import follow_camera, follow_referee, next_game
from c4_game.machine.problems import missing_parts
from c4_game.state import Arm, Errand, Part, Plan, Problem, State, opening

REST = 0.5  # s before a refused goal is sent again
PICTURE_LAG = 1.0  # s for which pictures may still show the arm where it was
MAX_ATTEMPT = 255  # PlayMove's field is one byte
# Refusals that pass, or that the arm's own state goes on showing.
PASSING = frozenset({"cancelled", "busy", "game_silent", "stopped", "not_stopped", "disarmed", "dispenser_empty"})


def step(state: State, event: Event, now: float) -> tuple[State, tuple[Command, ...]]:
    if isinstance(event, Checkpoint):
        return replace(event.state, now=now), ()
    return act(follow_camera(_learn(replace(state, now=now), event)))


def after_restart(saved: State) -> State:
    """The same game, with nothing assumed about the other nodes or about how far the arm had got."""
    return replace(
        opening(saved.settings, saved.game_id),
        position=saved.position,
        number=saved.number,
        history=saved.history,
        begun=saved.begun,
        outcome=saved.outcome,
        plan=saved.plan and replace(saved.plan, dropped=True, interrupted=True),
        turn_began=saved.turn_began,
        remark=saved.remark,
    )


def not_after(state: State, now: float) -> State:
    """For a journal from before the machine was last booted, whose times may lie in the future."""
    plan = state.plan
    if plan:
        finished, reported = (time and min(time, now) for time in (plan.finished, plan.reported))
        plan = replace(plan, finished=finished, reported=reported)
    return replace(state, plan=plan, turn_began=min(state.turn_began, now))


def _learn(state: State, event: Event) -> State:
    match event:
        case Saw(view) if view != state.view:
            return replace(state, view=view, view_since=state.now)
        case ArmSaid(arm) if arm != state.arm:
            return _arm_said(state, arm)
        case RefereeSaid(referee, elapsed) if referee != state.referee:
            return follow_referee(state, referee, elapsed)
        case Silence(parts) if parts != state.silent:
            return _silence(state, parts)
        case Answered():
            return _answered(state, event)
        case ArmFinished():
            return _arm_finished(state, event)
        case NewGame(settings) if not state.settings.refereed:
            return next_game(state, settings)
        case LevelChosen(level):
            return replace(state, settings=replace(state.settings, level=level), fault=None)
        case Continue():
            return _continue(state)
    return state


def _silence(state: State, parts: frozenset[Part]) -> State:
    changed = parts ^ state.silent
    state = replace(state, silent=parts)
    if Part.VISION in changed:
        state = replace(state, view_since=state.now)
    if Part.BRAIN in changed:
        state = replace(state, answer_due=None)  # a question to a dead brain is never answered
    return replace(state, ready=state.ready or not missing_parts(state))


def _arm_said(state: State, arm: Arm) -> State:
    before = state.arm
    state = replace(state, arm=arm)
    if before.busy and not arm.busy:
        state = replace(state, arm_idle_since=state.now)
    if before.hidden - arm.hidden:
        state = replace(state, excused=before.hidden, excused_until=state.now + PICTURE_LAG)
    if before.problem and not arm.problem:
        state = replace(state, fault=None)  # somebody has reset it
    if arm.releasing and state.job and state.job.goal.errand is Errand.MOVE:
        state = replace(state, job=replace(state.job, released=True))
        if state.plan and state.job and state.job.goal.game_id == state.game_id:
            state = replace(state, plan=replace(state.plan, dropped=True))
    return state


def _answered(state: State, answer: Answered) -> State:
    current = (answer.game_id, answer.ply) == (state.game_id, state.position.ply)
    if not current or not state.robots_turn or state.plan:
        return state
    state = replace(state, answer_due=None, brain_late=False)
    if answer.problem:
        return replace(state, fault=answer.problem)
    if answer.move is None or answer.move not in state.rules.moves(state.position):
        return replace(state, fault=Problem("illegal_answer", "The brain chose an illegal move. Try another level."))
    return replace(state, plan=Plan(answer.move, state.settings.attempts), remark=None)


def _arm_finished(state: State, result: ArmFinished) -> State:
    job, plan, goal = state.job, state.plan, result.goal
    if job is None or job.goal != goal:
        return state
    state = replace(state, job=None)
    code = result.problem.code if result.problem else ""
    if code in PASSING:
        state = replace(state, rest_until=state.now + (0 if job.cancelled else REST))
    elif goal.errand is Errand.PREPARE:
        return replace(state, prepared=True)  # if it failed, the move itself will say why
    elif code and code != "gripper_empty":
        state = replace(state, fault=result.problem)
    if goal.errand is not Errand.MOVE or plan is None or goal.game_id != state.game_id:
        return state
    if not code and not state.arm.by_hand:
        state = replace(state, move_time=max(state.now - job.sent, state.move_time / 2))
    if not code:
        plan = replace(plan, finished=state.now, dropped=True, interrupted=False)
    elif result.released:
        # Stopped as it let go, so it may still hold the chip: that is no miss, and the same goal is sent again.
        plan = replace(plan, dropped=True, interrupted=True)
    elif code in ("gripper_empty", "dispenser_empty"):
        attempt = plan.attempt + (code == "gripper_empty")
        plan = replace(plan, attempt=attempt, dropped=plan.misses > 0, interrupted=False)
    return replace(state, plan=plan)


def _continue(state: State) -> State:
    plan = state.plan
    if plan and state.arm.by_hand and (state.settings.refereed or not state.settings.camera):
        plan = replace(plan, landed=plan.landed or plan.move)  # their word stands in for the camera
    elif plan and plan.needs_help:
        plan = replace(plan, allowed=min(plan.attempt + state.settings.attempts, MAX_ATTEMPT))
    return replace(state, plan=plan, fault=None)
