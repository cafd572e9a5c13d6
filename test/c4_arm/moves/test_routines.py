"""The routines in a paper world, where they can be killed at every moment."""

import itertools
from contextlib import suppress

import pytest

from c4_arm.moves.goals import PlayMove, Step
from c4_arm.moves.journal import ArmJournal
from c4_language import Refused
from c4_rules import Kind
from support.small_rig import Killed, PaperWorld, taught_rig

RIG = taught_rig()
CARRIAGE = taught_rig(connect4__dispenser__at=None)
WORLDS = {
    "arm": lambda: PaperWorld(RIG),
    "blind arm": lambda: PaperWorld(RIG, senses=False),
    "carriage": lambda: PaperWorld(CARRIAGE, has_popper=True, senses=False),
}


def drop(column=2, ply=0, attempt=0, game_id=7):
    return PlayMove(game_id, ply, attempt, "popout", Kind.DROP, 5, column)


def pop(column=2, ply=0):
    return PlayMove(7, ply, 0, "popout", Kind.POP, 5, column)


def refusal(world, goal):
    with pytest.raises(Refused) as refused:
        world.run(goal)
    return refused.value.problem.code


def killed_worlds(kind, goal, prepared=False):
    """One world for each moment at which the goal can be cut short."""
    for moment in itertools.count(1):
        world = WORLDS[kind]()
        if prepared:
            world.run(Step("prepare"))
        world.kill_at = world.moments + moment
        with suppress(Killed):
            world.run(goal)
            assert moment > 5
            return
        yield world


def test_a_drop_goes_through_its_phases_and_ends_at_the_waiting_pose():
    world = PaperWorld(RIG)
    assert world.run(drop()).released
    assert [phase for phase, _ in itertools.groupby(world.phases)] == [
        "fetching",
        "carrying",
        "releasing",
        "retracting",
    ]
    assert (world.dropped, world.position, world.counted()) == (["column_3"], RIG.home, 20)


@pytest.mark.parametrize("kind", ["arm", "blind arm"])
def test_killed_at_any_moment_a_move_drops_exactly_one_chip(kind):
    for world in killed_worlds(kind, drop()):
        assert world.run(drop()).released
        assert (world.dropped, world.position) == (["column_3"], RIG.home)
        assert world.counted() == world.chips == 20


def test_a_hoppers_gate_opens_at_most_once():
    drops = []
    for world in killed_worlds("carriage", drop()):
        assert world.run(drop()).released
        drops.append(world.dropped)
    assert all(dropped in ([], ["column_3"]) for dropped in drops)
    assert drops.count([]) <= 2  # only between the journal's entry and the pulse


def test_killed_twice_it_still_drops_exactly_one():
    for first, second in itertools.product(range(1, 32), range(1, 12)):
        world = PaperWorld(RIG)
        for moment in (first, second, -1):
            world.kill_at = world.moments + moment
            with suppress(Killed):
                world.run(drop())
        assert (world.dropped, world.counted(), world.chips) == (["column_3"], 20, 20)


def test_killed_at_any_moment_a_pop_puts_the_chip_back_and_presses_once():
    for world in killed_worlds("arm", pop(), prepared=True):
        assert world.run(pop()).released
        assert (world.popped, world.dropped, world.held) == (["pop_3"], [], False)
        assert world.counted() == world.chips == 21


def test_a_popper_pushes_at_most_once_and_is_withdrawn_before_the_carriage_moves():
    pushes = []
    for world in killed_worlds("carriage", pop(), prepared=True):
        world.run(pop())
        pushes.append(len(world.popped))
        world.run(drop(ply=2))
        assert (world.dropped, world.counted(), world.chips) == (["column_3"], 20, 20)
    assert max(pushes) == 1
    assert pushes.count(0) <= 2  # only between the journal's entry and the push


@pytest.mark.parametrize("kind", ["arm", "blind arm"])
def test_a_game_abandoned_at_any_moment_loses_no_chip(kind):
    for world in killed_worlds(kind, drop()):
        world.run(Step("retract"))
        assert world.position == RIG.home
        assert world.dropped in ([], ["column_3"])
        before = list(world.dropped)
        world.run(drop(column=5, game_id=8))
        assert world.dropped == [*before, "column_6"]
        assert world.counted() == world.chips


def test_a_finished_move_gets_its_stored_result_and_the_next_attempt_another_chip():
    world = PaperWorld(RIG)
    world.run(drop())
    moved = len(world.visited)
    assert world.run(drop(column=6)).released
    assert len(world.visited) == moved
    world.run(drop(attempt=1))
    assert world.dropped == ["column_3"] * 2


def test_older_moves_and_past_games_are_stale():
    world = PaperWorld(RIG)
    world.run(drop(ply=4, attempt=1))
    assert refusal(world, drop(ply=4)) == refusal(world, drop(ply=2, attempt=2)) == "stale"
    world.run(drop(game_id=3))
    assert refusal(world, drop(ply=6)) == "stale"
    assert len(world.dropped) == 2


def test_a_move_outside_a_game_is_never_stored():
    world = PaperWorld(RIG)
    for goal in (drop(), drop(game_id=0), drop(game_id=0), drop()):
        world.run(goal)
    assert len(world.dropped) == 3


def test_a_prepared_move_goes_straight_to_its_column():
    world = PaperWorld(RIG)
    world.run(Step("prepare"))
    world.run(Step("prepare"))
    world.visited.clear()
    world.run(drop(column=0))
    assert (world.visited, world.chips) == ([(0, 1, 0), RIG.home], 20)


def test_an_empty_gripper_is_reported_and_stored_and_costs_no_chip():
    world = PaperWorld(RIG)
    world.jammed = True
    assert refusal(world, drop()) == "gripper_empty"
    assert (world.position, world.counted()) == (RIG.home, 21)
    world.jammed = False
    assert refusal(world, drop()) == "gripper_empty"
    world.run(drop(attempt=1))
    assert world.dropped == ["column_3"]


def test_a_chip_lost_while_waiting_is_fetched_again():
    world = PaperWorld(RIG)
    world.run(Step("prepare"))
    world.held = False
    world.run(drop())
    assert (world.dropped, world.counted()) == (["column_3"], 19)


def test_the_same_move_goes_on_after_a_reload():
    world = PaperWorld(RIG)
    world.run(Step("empty_hopper"))
    assert sorted(world.dropped) == sorted(f"column_{number}" for number in range(1, 8) for _ in range(3))
    assert refusal(world, drop()) == refusal(world, Step("prepare")) == "dispenser_empty"
    world.chips = 5
    ArmJournal(world).fill(RIG.layouts["connect4"], 5)
    world.run(drop())
    assert (len(world.dropped), world.counted()) == (22, 4)


def test_the_hopper_is_emptied_into_the_discard_if_there_is_one():
    world = PaperWorld(taught_rig(connect4__discard__at=[-2, 0, 0]))
    world.run(Step("empty_hopper"))
    assert (world.dropped, world.position) == (["discard"] * 21, RIG.home)


def test_single_steps_make_a_move():
    world = PaperWorld(RIG)
    for step in (Step("fetch"), Step("go_to", column=6), Step("release"), Step("pop", column=1)):
        world.run(step)
    assert (world.dropped, world.popped, world.position) == (["column_7"], ["pop_2"], RIG.home)


def test_a_chip_is_put_back_before_a_piece_of_another_game_is_placed():
    world = PaperWorld(RIG)
    world.run(Step("prepare"))
    world.run(PlayMove(9, 0, 0, "tictactoe", Kind.PLACE, 2, 0))
    assert (world.dropped, world.counted(), world.counted("tictactoe")) == (["cell_7"], 21, 4)


@pytest.mark.parametrize("kind", ["arm", "blind arm"])
def test_killed_at_any_moment_a_chip_of_the_old_colour_goes_back_and_a_refill_is_asked_for(kind):
    yellow = PlayMove(8, 0, 0, "connect4", Kind.DROP, 5, 2, colour=2)
    for moment in range(1, 30):
        world = WORLDS[kind]()
        world.run(Step("prepare"), colour=1)
        world.kill_at = world.moments + moment
        with suppress(Killed, Refused):
            world.run(yellow)
        world.kill_at = None
        assert refusal(world, yellow) == "dispenser_empty"
        assert (world.held, world.dropped, world.chips, world.position) == (False, [], 21, RIG.home)
        ArmJournal(world).fill(RIG.layouts["connect4"], 21)
        world.run(yellow)
        assert (world.dropped, world.counted()) == (["column_3"], 20)


@pytest.mark.parametrize(
    ("rig", "taken_as", "played_as"),
    [(RIG, 2, 2), (RIG, 0, 2), (RIG, 1, 0), (CARRIAGE, 1, 2)],
    ids=["same colour", "fetched outside a game", "played outside a game", "hopper"],
)
def test_any_other_held_chip_is_played(rig, taken_as, played_as):
    world = PaperWorld(rig)
    world.run(Step("prepare"), taken_as)
    world.run(drop(), played_as)
    assert (world.dropped, world.counted()) == (["column_3"], 20)


def test_an_arm_that_was_moved_by_hand_comes_back_slowly():
    world = PaperWorld(RIG)
    world.position = (2.5, 0.9, 1.4)
    world.run(Step("retract"))
    assert world.visited == [RIG.layouts["connect4"].stations["pop_7"].over, RIG.home]
    assert (world.speeds, world.popped) == ([0.1, None], [])


@pytest.mark.parametrize(
    "goal",
    [
        drop(column=7),
        PlayMove(7, 0, 0, "connect4", Kind.POP, 5, 0),
        PlayMove(7, 0, 0, "connect4", 0, 5, 0),
        PlayMove(7, 0, 0, "tictactoe", Kind.DROP, 0, 0),
        PlayMove(7, 0, 0, "tictactoe", Kind.PLACE, 3, 0),
        Step("dance"),
        Step("go_to", column=200),
        Step("pop", "tictactoe"),
    ],
)
def test_a_bad_goal_moves_nothing(goal):
    world = PaperWorld(RIG)
    assert refusal(world, goal) == "bad_move"
    assert world.moments == 0
