"""Today's vision and brain, in the shapes that replay asks for."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from c4_brain.brain import Answer, Brain, BrainError
from c4_game.events import Answered
from c4_game.replay.bag_reader import BagError
from c4_game.replay.findings import Findings
from c4_game.replay.pictures import Glimpse
from c4_rules import Board, Move, Position, Rules
from c4_vision.camera.files import PictureError
from c4_vision.camera.frames import to_picture
from c4_vision.reading import Status
from c4_vision.watcher import Watcher

PROOF = 30_000_000  # nodes for proving what two moves are worth
SLACK = 100  # times the recorded nodes, for a search that has only become slower


class TodaysVision:
    def __init__(self, colours: Sequence[str] | None, mirrored: bool) -> None:
        """With no `colours`, they are learnt."""
        # A picture that is shown twice is no frozen camera.
        self._watch = partial(Watcher.for_game, colours=colours, mirrored=mirrored, frozen_after=0)
        self._game = ""
        self._decoded: tuple[Any, Any] = (None, None)

    def __call__(self, game: str, message: Any, seconds: float) -> Glimpse:
        if game != self._game:
            try:
                self._game, self._watcher = game, self._watch(game)
            except ValueError as error:
                raise BagError(str(error)) from None
        try:
            if message is not self._decoded[0]:
                self._decoded = (message, to_picture(message))
            view = self._watcher.see(self._decoded[1], seconds)
        except PictureError as error:
            view = self._watcher.lose_camera(str(error))
        board = Board(view.rows, view.columns, view.cells) if view.cells else None
        return Glimpse(board, "" if view.status is Status.OK else view.reason, self._watcher.colours)

    def call_empty(self) -> bool:
        return self._watcher.call_empty()


class TodaysBrain:
    def __init__(self, brain: Brain, findings: Findings) -> None:
        self._brain, self._findings = brain, findings

    def __call__(self, rules: Rules, position: Position, then: Answered) -> tuple[str, str] | None:
        assert then.move
        ask = partial(self._brain.answer, position, then.level, game=rules.name, seed=then.seed)
        recorded = _described(rules, then.move, then.score if then.proven else None)
        try:
            now = ask(node_limit=then.nodes)
        except BrainError as error:
            if error.code != "unknown_level":
                return recorded, error.text
            self._findings.note(f"The moves of {then.level!r} were not searched again: name its file with --player.")
            return None
        self._findings.compared["searches"] += 1
        if now.move == then.move:
            rescored = now.proven and then.proven and now.score != then.score
            return (recorded, _described(rules, now.move, now.score)) if rescored else None

        values = self._values(rules, position, then, now)
        number, moves = position.ply + 1, (rules.format_move(now.move), rules.format_move(then.move))
        if values[0] is not None and values[0] == values[1]:
            self._findings.note(f"Move {number} would now be {moves[0]}, which is as good as the recorded {moves[1]}.")
        elif now.nodes >= then.nodes and ask(node_limit=min(then.nodes * SLACK, then.nodes + PROOF)).move == then.move:
            self._findings.note(f"Move {number} now takes more than the recorded {then.nodes} nodes to find.")
        else:
            return _described(rules, then.move, values[0]), _described(rules, now.move, values[1])
        return None

    def _values(self, rules: Rules, position: Position, then: Answered, now: Answer) -> list[int | None]:
        """What the recorded move and today's are worth with best play, where that can be proved."""
        known = {each.move: each.score for each in (now, then) if each.proven}
        if len(known) < 2:
            scores = self._brain.answer(position, game=rules.name, node_limit=PROOF, score_moves=True).scores
            known = {each.move: each.score for each in scores if each.proven} | known
        return [known.get(then.move), known.get(now.move)]


def _described(rules: Rules, move: Move, score: int | None) -> str:
    return f"play {rules.format_move(move)}, {'of unproved value' if score is None else f'worth {score}'}"
