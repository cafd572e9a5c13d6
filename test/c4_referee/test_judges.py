"""The judges' positions are what their names say, and the report card tells good machines from bad."""

import io

import pytest

from c4_referee.codec import Frame
from c4_referee.host import judges
from c4_referee.host.contests import run_tests
from c4_referee.host.players import SerialPlayer
from c4_referee.host.screen import Screen
from c4_referee.host.umpire import Umpire
from c4_referee.line import Link
from c4_referee.state import Delivery
from c4_rules import Colour, Position, rules_for

RULES = rules_for("connect4")


@pytest.mark.parametrize("test", judges.TESTS)
def test_each_has_one_lopsided_answer_of_its_shape(test):
    task, shape = test.split("-")
    trials = judges.trials([test])
    assert [trial.variant for trial in trials] == ["first", "first, mirrored", "second", "second, mirrored"]
    for trial in trials:
        position = trial.opening.position(RULES)
        (answer,) = trial.answers(RULES)
        assert (position.to_move, RULES.outcome(position), answer.column != 3) == (Colour.RED, None, True)
        owner = Colour.RED if task == "complete" else Colour.YELLOW
        cells = RULES.outcome(RULES.play(Position(position.board, owner), answer)).cells
        inside = position.board.index(answer.row, answer.column) in cells[1:-1]
        step = cells[1] - cells[0]
        assert {1: "gapped" if inside else "horizontal", 7: "vertical", 6: "diagonal", 8: "diagonal"}[step] == shape
        assert answer in trial.answers(rules_for("popout"))
    assert trials[0].opening.position(RULES).board.mirrored() == trials[1].opening.position(RULES).board


class Student:
    """A machine written from the specification alone. It keeps the board in its own columns, 1 to 7."""

    name = "student"

    def __init__(self, blocks=True, answer=lambda column: column):
        self.blocks, self.answer, self.heard = blocks, answer, []

    def __call__(self, tell):
        self.tell = tell
        tell(Link(None))
        return self

    def write(self, data):
        if data != b"S":
            self.heard.append(data)
            return Delivery.SENT
        _, seat, *listed = self.heard[-1].decode()
        self.chips, mine = {}, seat == "s"
        for digit in listed:
            self.chips[self.top(int(digit) if mine else 8 - int(digit))] = mine
            mine = not mine
        fours = [c for mine in (True, False)[: 1 + self.blocks] for c in range(1, 8) if self.four(c, mine)]
        self.tell(b"%d" % self.answer([*fours, 4][0]))
        return Delivery.SENT

    def top(self, column):
        return column, sum(x == column for x, _ in self.chips)

    def four(self, column, mine):
        x, y = self.top(column)
        return any(
            all(self.chips.get((x + i * dx, y + i * dy)) is mine for i in range(start, start + 4) if i)
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
            for start in range(-3, 1)
        )


def examined(student, capsys, tests=judges.TESTS):
    screen = Screen(io.StringIO())
    passed = run_tests(Umpire(RULES, Frame(), 0.01, screen, lambda: None), SerialPlayer("Owls", screen, student), tests)
    return passed, capsys.readouterr().out


def test_a_sound_machine_gets_a_full_card(capsys):
    student = Student()
    passed, card = examined(student, capsys)
    assert (passed, card.count("pass "), card.splitlines()[-1]) == (True, 32, "passed 32 of 32")
    assert student.heard[:3] == [b"Rs615247", b"Rs273641", b"Rw1625747"]


def test_a_machine_that_never_blocks_gets_half(capsys):
    passed, card = examined(Student(blocks=False), capsys)
    assert (passed, card.splitlines()[-1], "mirror images" in card) == (False, "passed 16 of 32", False)
    assert "block-vertical (second), after 23252: played 4, not 2" in card


def test_a_mirroring_mistake_fails_everything_and_is_named(capsys):
    _, card = examined(Student(answer=lambda column: 8 - column), capsys)
    assert ("passed 0 of 32" in card, "mirror images" in card) == (True, True)


def test_silence_fails_a_test_and_the_rest_still_run(capsys):
    _, card = examined(Student(answer=lambda _: 0), capsys, ["block-gapped"])
    assert (card.count("sent no move"), card.splitlines()[-1]) == (4, "passed 0 of 4")
