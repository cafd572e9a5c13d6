"""The stages of the robot's move: their diagram, and plans that were stored before there were stages."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.faults import game as faulty
from c4_game import stored
from c4_game.machine import step
from c4_game.machine.checks import check_state
from c4_game.plan import TRANSITIONS, Plan, Stage
from c4_game.state import Settings, opening
from c4_rules import Kind, Move

DOC = Path(__file__).parents[2] / "docs" / "reference.md"
ARROWS = set(re.findall(r"(\S+) --> ([^\s:]+)", DOC.read_text()))
OUTSIDE = "[*]"
SEEDS = range(20, 50)
MOVE = Move(Kind.DROP, 5, 3)


def transitions(monkeypatch, seed):
    """One step can pass through several stages, so each event is watched as well."""
    seen, path, after = set(), [], Plan.after

    def watched_after(plan, event, now):
        new = after(plan, event, now)
        if new is not plan:
            seen.add((plan.stage, new.stage))
            path.append(new.stage)
        return new

    def watched_step(state, event, now):
        path[:] = [state.stage or OUTSIDE]
        new, commands = step(state, event, now)
        if state.stage and new.position != state.position:
            seen.add((path[-1], OUTSIDE))
            path.append(OUTSIDE)
        if path[-1] != (new.stage or OUTSIDE):
            seen.add((path[-1], new.stage or OUTSIDE))
        return new, commands

    with monkeypatch.context() as patch:
        patch.setattr(Plan, "after", watched_after)
        patch.setattr(faulty, "step", watched_step)
        game = faulty.FaultyGame(seed)
        game.arm.grip_fails = lambda: game.random.random() < 0.6  # or two arrows would take hundreds of games
        game.play()
    return seen


def test_faulty_games_take_every_arrow_of_the_diagram_and_no_other(monkeypatch):
    assert set().union(*(transitions(monkeypatch, seed) for seed in SEEDS)) == ARROWS


def test_every_transition_in_the_table_is_drawn():
    assert {(stage, to) for stage, events in TRANSITIONS.items() for to in events.values()} <= ARROWS


def state_with(plan):
    return replace(opening(Settings(robot_first=True), 1), begun=True, plan=plan)


@pytest.mark.parametrize(
    ("old", "meant"),
    [
        ({}, {}),
        ({"dropped": True, "interrupted": True}, {"stage": Stage.RELEASING, "interrupted": True}),
        ({"dropped": True, "finished": 0.0}, {"stage": Stage.CONFIRMING}),
        ({"dropped": True, "misses": 1, "attempt": 1}, {"stage": Stage.RETRYING, "attempt": 1}),
        ({"dropped": True, "misses": 1, "finished": 7.0}, {"stage": Stage.CONFIRMING, "since": 7.0}),
        ({"finished": 7.0, "landed": True}, {"stage": Stage.LANDED, "landed": MOVE}),
        ({"finished": 7.0, "landed": True, "reported": 8.0}, {"stage": Stage.REPORTED, "landed": MOVE, "since": 8.0}),
    ],
)
def test_a_plan_in_format_1_gets_its_stage(old, meant):
    state = state_with(Plan(MOVE, 3, **meant))
    entry = stored.save_state(state)
    assert stored.load_state(entry) == state
    move = entry["plan"]["move"]
    blank = {"attempt": 0, "finished": None, "dropped": False, "misses": 0, "interrupted": False, "reported": None}
    entry["plan"] = {"move": move, "allowed": 3, **blank, **old, "landed": move if "landed" in old else None}
    assert stored.load_state(entry) == state


@pytest.mark.parametrize("fields", [{"stage": Stage.THINKING}, {"stage": Stage.LANDED}, {"landed": MOVE}])
def test_a_stored_stage_that_contradicts_its_plan_is_refused(fields):
    with pytest.raises(ValueError, match="stage"):
        check_state(state_with(Plan(MOVE, 3, **fields)))
