"""The end of `c4 teach`: one off-centre drop, to check that arm, camera and wire agree on left and right."""

from c4_arm.rig import rig_file
from c4_referee.codec import Frame
from c4_rules import Kind, Move
from c4_setup.doctor.board_camera import Blind, BoardCamera, new_cell
from c4_setup.terminal.console import Console
from c4_setup.terminal.draft import Draft
from c4_setup.terminal.lesson import Lesson

OFF_CENTRE = 1  # the second column; on a flat board a corner is used, which every mirroring moves


class Sides:
    """Inside c4, column 1 is the left of the camera's picture. The arm and the wire are made to follow that."""

    def __init__(
        self, lesson: Lesson, draft: Draft, console: Console, camera: BoardCamera | None, sections: rig_file.Sections
    ) -> None:
        self.lesson, self.draft, self.console, self.sections = lesson, draft, console, sections
        self._board_camera = camera
        self.changed = False

    def check(self) -> bool | None:
        """Whether all agree now; None to try again."""
        board = self.draft.board
        wanted, last = 0 if board.flat else OFF_CENTRE, board.columns - 1
        ready = (
            f"\nLast, one chip goes to {board.target} {wanted + 1}. Load the dispenser and press Enter, or type skip:"
        )
        if self.lesson.ask(ready).lower() == "skip":
            raise EOFError
        try:
            before = self._board_camera.board() if self._board_camera else ()
            self.lesson.drop(wanted)
            seen = new_cell(before, self._board_camera.board(unlike=before)) if self._board_camera else self._ask_cell()
        except Blind as error:
            self.console.say(str(error))
            return None
        seen = seen if board.flat else seen % board.columns
        both = "The arm and the camera" if self._board_camera else "You and the arm"
        if seen != wanted and (board.flat or seen != last - wanted):
            print(
                f"{both} disagree. The chip was meant for {board.target} {wanted + 1}, but it is "
                f"in {board.target} {seen + 1}. Teach that pose again."
            )
            return False
        if seen != wanted:
            self.console.say(f"The chip is in column {seen + 1}: the arm counts from the other end.")
            if not self._confirm("Should c4 renumber the arm's columns from the left of the picture?"):
                print(f"{both} disagree, so the arm's column {wanted + 1} is still column {seen + 1} in the picture.")
                return False
            self.draft.mirror()
            self.changed = True
        print(f"{both} agree on left and right.", flush=True)
        return board.flat or self._check_wire(seen)

    def _ask_cell(self) -> int:
        board = self.draft.board
        question = (
            "There is no camera. "
            f"Which {board.target} holds the chip, counting from the left as the page shows the board?"
        )
        return self._number(question, len(board.targets)) or 0

    def _check_wire(self, column: int) -> bool:
        columns, referee = self.draft.board.columns, self.sections.get("referee", {})
        from_right = referee.get("column_one", "right") == "right"
        sent = int(chr(Frame(from_right).encode(Move(Kind.DROP, 0, column), near=True)))
        question = (
            "Stand behind the robot and count from the end that your referee calls 1, usually the robot's right. "
            "Which column holds the chip? (Just press Enter if you have no referee.)"
        )
        counted = self._number(question, columns, optional=True)
        if counted is None:
            print(
                f"The referee's numbering was not checked. c4 would tell a referee that this chip is in column {sent}."
            )
        elif counted + 1 == sent:
            print(f"The referee's numbering is right: c4 tells it that this chip is in column {sent}.")
        elif counted + 1 == columns + 1 - sent and self._confirm(
            f"c4 would tell the referee that it is in column {sent}. Should c4 count from the other end?"
        ):
            self.sections["referee"] = {**referee, "column_one": "left" if from_right else "right"}
            self.changed = True
            print(f"The referee's numbering is now right: c4 tells it that this chip is in column {counted + 1}.")
        else:
            print(
                f"The referee's numbering is wrong: c4 tells it column {sent}, but you counted {counted + 1}. "
                "Count again, and check column_one in the rig file."
            )
            return False
        return True

    def _number(self, question: str, most: int, optional: bool = False) -> int | None:
        """From 0."""
        numbers = [str(number + 1) for number in range(most)]
        while (answer := self.lesson.ask(question)) not in numbers:
            if optional and not answer:
                return None
            self.console.say(f"Type a number from 1 to {most}.")
        return numbers.index(answer)

    def _confirm(self, question: str) -> bool:
        return self.lesson.ask(f"{question} [yes]").lower() in ("", "y", "yes")
