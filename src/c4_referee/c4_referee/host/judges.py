"""The judges' eight intelligence tests, each in both seats and both mirror images, and the report card."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from c4_referee.host.game import Forfeit, Opening
from c4_referee.host.players import Player
from c4_referee.host.umpire import Umpire
from c4_rules import Colour, Move, Position, Rules

MACHINE = Colour.RED

# Two lists for each shape, whose last move makes the only three on the board: by the first player, and by the second.
# None is answered in the middle column, where a machine with its mirroring wrong would pass.
_THREES = {
    "horizontal": ("21324", "122374"),
    "vertical": ("23252", "325232"),
    "diagonal": ("233454554", "3243451554"),
    "gapped": ("11224", "611224"),
}
_IDLE = "7"  # a move that ignores each of those threes, and so turns a block into a win for the other player
_MIRROR = str.maketrans("1234567", "7654321")

TESTS = tuple(f"{task}-{shape}" for task in ("complete", "block") for shape in _THREES)


@dataclass(frozen=True, slots=True)
class Trial:
    test: str
    opening: Opening
    mirrored: bool

    @property
    def variant(self) -> str:
        return ("first" if self.opening.first is MACHINE else "second") + ", mirrored" * self.mirrored

    def answers(self, rules: Rules) -> list[Move]:
        """The moves that pass: those that win, or that leave the opponent no win."""
        position = self.opening.position(rules)
        if self.test.startswith("complete"):
            return _wins(rules, position)
        return [move for move in rules.moves(position) if not _wins(rules, rules.play(position, move))]


@dataclass(frozen=True, slots=True)
class Mark:
    trial: Trial
    seconds: float | None  # None if no legal move came
    fault: str = ""
    reflected: bool = False  # the move was the mirror image of the answer


def trials(tests: Collection[str] = TESTS) -> list[Trial]:
    found = []
    for test in dict.fromkeys(tests):
        task, shape = test.split("-")
        lists = [moves + _IDLE * (task == "complete") for moves in _THREES[shape]]
        for moves in sorted(lists, key=lambda moves: len(moves) % 2):
            first = MACHINE.other if len(moves) % 2 else MACHINE
            found += [
                Trial(test, Opening(first, moves), False),
                Trial(test, Opening(first, moves.translate(_MIRROR)), True),
            ]
    return found


def examine(umpire: Umpire, player: Player, trial: Trial) -> Mark:
    codec, position = umpire.open({MACHINE: player}, trial.opening)
    try:
        move, seconds = umpire.ask(player, codec, position)
    except Forfeit as forfeit:
        return Mark(trial, None, str(forfeit))
    answers = trial.answers(umpire.rules)
    if move in answers:
        return Mark(trial, seconds)
    played, wanted = umpire.rules.format_move(move), umpire.rules.format_moves(answers)
    return Mark(trial, seconds, f"played {played}, not {' or '.join(wanted)}", played.translate(_MIRROR) in wanted)


def report_card(name: str, marks: Sequence[Mark]) -> str:
    rows = {"test": list(dict.fromkeys(mark.trial.variant for mark in marks))}
    for mark in marks:
        took = "" if mark.seconds is None else f" {mark.seconds:.1f} s"
        rows.setdefault(mark.trial.test, []).append(("FAIL" if mark.fault else "pass") + took)
    lines = [f"Report card for {name}"]
    lines += [(f"{test:21}" + "".join(f"{cell:18}" for cell in cells)).rstrip() for test, cells in rows.items()]
    failed = [mark for mark in marks if mark.fault]
    lines += [f"{m.trial.test} ({m.trial.variant}), after {m.trial.opening.moves}: {m.fault}" for m in failed]
    if 2 * sum(mark.reflected for mark in failed) > len(marks):
        lines.append(
            "Most answers were mirror images, so the machine and the host count the columns from different ends. "
            "Check --column-one and --no-facing."
        )
    return "\n".join([*lines, f"passed {len(marks) - len(failed)} of {len(marks)}"])


def _wins(rules: Rules, position: Position) -> list[Move]:
    outcomes = {move: rules.outcome(rules.play(position, move)) for move in rules.moves(position)}
    return [move for move, outcome in outcomes.items() if outcome and outcome.winner is position.to_move]
