"""The simulated person's decisions."""

from dataclasses import replace

from c4_sim.person.tasks import MakeMove, Match, Person, PressContinue, Refill, SetTable, TableState, Think

EMPTY, ONE, TWO, THREE = (0, 0, 0), (1, 0, 0), (1, 2, 0), (1, 2, 1)
MOVE = (1, 0, 1)


def match(phase, cells, **more):
    return replace(Match(7, "connect4", 1, phase, cells, sum(map(bool, cells))), **more)


def truth(cells, **more):
    return replace(TableState("connect4", cells, 21, False), **more)


def test_the_table_is_set_once_for_each_game():
    person, clearing = Person(plays=False), match("clearing", EMPTY)
    task = person.next(clearing, truth(TWO))
    assert task == SetTable("connect4", (), 1)
    person.done(task, clearing)
    assert person.next(clearing, truth(EMPTY)) is None
    assert person.next(match("opponent_turn", EMPTY), truth(EMPTY)) is None
    recoloured = match("opponent_turn", EMPTY, robot_colour=2)
    assert person.next(recoloured, truth(EMPTY)) == SetTable("connect4", EMPTY, 2)


def test_a_move_that_is_taken_back_leaves_the_earlier_chips():
    assert Person(plays=False).next(match("clearing", ONE), truth(THREE)) == SetTable("connect4", ONE, 1)


def test_a_move_is_made_again_only_if_its_chip_missed():
    person, turn = Person(plays=True), match("opponent_turn", ONE)
    assert person.next(turn, truth(ONE)) == Think(turn)
    person.chose(turn, MOVE)
    assert person.next(turn, truth(ONE)) == MakeMove(MOVE, 2)
    assert person.next(turn, truth(ONE, hand_busy=True)) is None
    assert person.next(turn, truth(TWO)) is None
    assert person.next(turn, truth(ONE)) == MakeMove(MOVE, 2)


def test_a_person_started_in_mid_game_leaves_the_board_alone():
    assert Person(plays=True).next(match("confirming", EMPTY), truth(ONE)) is None
    assert Person(plays=True).next_refereed(match("our_turn", TWO, their_last_move=(ONE, MOVE)), truth(THREE)) is None


def test_a_dispenser_that_ran_out_is_refilled_only_by_a_person_who_plays():
    empty, stuck = match("moving", TWO, problem="dispenser_empty"), match("moving", TWO, problem="need_help")
    assert Person(plays=True).next(empty, truth(TWO)) == Refill()
    assert Person(plays=False).next(empty, truth(TWO, dispenser_chips=0)) is None
    assert Person(plays=False).next(empty, truth(TWO)) == Refill(), "a piece of the old colour was put back"
    assert Person(plays=True).next(stuck, truth(TWO, dispenser_chips=0)) == Refill(then_continue=True)
    assert Person(plays=True).next(stuck, truth(TWO)) is None


def test_a_resume_is_set_up_and_the_other_machines_move_is_made_once():
    person, setup = Person(plays=False), match("setup", ONE)
    task = person.next_refereed(setup, truth(THREE))
    assert task == SetTable("connect4", ONE, 1)
    person.done(task, setup)
    ours = match("our_turn", TWO, their_last_move=(ONE, MOVE))
    task = person.next_refereed(ours, truth(ONE))
    assert task == MakeMove(MOVE, 2)
    assert person.next_refereed(ours, truth(EMPTY)) == SetTable("connect4", TWO, 1), "the bytes rule"
    person.done(task, ours)
    assert person.next_refereed(ours, truth(THREE)) is None


def test_a_person_who_was_away_for_the_other_machines_move_catches_up():
    ours, theirs = match("our_turn", TWO, their_last_move=(ONE, MOVE)), match("their_turn", THREE)
    assert Person(plays=False).next_refereed(ours, truth(ONE)) == MakeMove(MOVE, 2)
    assert Person(plays=False).next_refereed(theirs, truth((1, 0, 1))) == SetTable("connect4", THREE, 1)
    assert Person(plays=False).next_refereed(ours, truth((1, 0, 1))) == SetTable("connect4", TWO, 1)


def test_a_table_that_is_right_from_the_start_is_not_laid_again_under_a_first_move():
    first = match("opponent_turn", EMPTY)
    assert Person(plays=False, colour=first.robot_colour).next(first, truth(EMPTY)) is None
    assert isinstance(Person(plays=False, colour=3 - first.robot_colour).next(first, truth(EMPTY)), SetTable)


def test_the_robots_pop_is_made_for_it_once_when_it_asks():
    pop = (2, 0, 0)
    asked = match("moving", TWO, problem="move_by_hand", asked_pop=pop)
    assert Person(plays=False).next(asked, truth(TWO)) is None, "that is for a click on the page"
    assert Person(plays=True).next(asked, truth(TWO)) == MakeMove(pop, 1)
    assert Person(plays=True).next(asked, truth(TWO, hand_busy=True)) is None
    assert Person(plays=True).next(asked, truth((0, 2, 0))) is None
    person, asked = Person(plays=False), replace(asked, phase="our_turn")
    assert person.next_refereed(asked, truth(TWO)) == MakeMove(pop, 1)
    assert person.next_refereed(asked, truth((0, 2, 0))) == PressContinue()
