"""The brain's node: the ComputeMove service, a heartbeat, and pondering on the opponent's time."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import rclpy.task
from rclpy.callback_groups import ReentrantCallbackGroup

from c4_brain.book import read_book
from c4_brain.brain import Answer, Brain, Pondered, playable_rules
from c4_brain.engine import MAX_TABLE_MB, MAX_THREADS
from c4_brain.levels import LEVELS
from c4_brain.players import Roster
from c4_brain.workers import Priority, Workers
from c4_graph.checks import ignore
from c4_graph.clock import every
from c4_graph.diagnostics import Diagnostics
from c4_graph.messages import header, move_message, problem_message
from c4_graph.node import C4Node
from c4_graph.parameters import declare_settings
from c4_graph.qos import LATCHED
from c4_graph.run import run
from c4_graph.settings import about
from c4_interfaces.msg import BrainState, GameState, Level, MoveScore
from c4_interfaces.srv import ComputeMove
from c4_language import Problem, Refused, say
from c4_rules import GAMES, Board, Colour, Position

HEARTBEAT = 0.5  # s
LONGEST_BUDGET = 3600.0  # s


def _position(message: Any) -> Position:
    """A side that is no colour is left as it came, for the brain to refuse."""
    side = Colour(message.to_move) if message.to_move in tuple(Colour) else message.to_move
    return Position(Board.of(message.board), side, message.ply)


@dataclass(frozen=True)
class Settings:
    table_mb: Annotated[int, about("The most memory for remembering searched positions, in MB", 1, MAX_TABLE_MB)] = 64
    threads: Annotated[
        int, about("How many threads each search uses. A game replays exactly only with 1", 1, MAX_THREADS)
    ] = 1
    book: Annotated[
        str, about("The opening book's file. Leave it empty for the installed book, or give `none` for no book")
    ] = ""
    players: Annotated[str, about("Files of your own players, joined by colons")] = ""
    ponder: Annotated[bool, about("Whether to think on the opponent's time")] = True


class BrainNode(C4Node):
    def __init__(self) -> None:
        super().__init__("brain")
        settings = declare_settings(self, Settings)
        self._ponders = settings.ponder
        self._roster = Roster(settings.players.split(":"), taken=LEVELS)
        book = False if settings.book == "none" else read_book(Path(settings.book) if settings.book else None)
        pondered: Pondered = {}
        self._workers = Workers(lambda: Brain(settings.table_mb, settings.threads, book, self._roster, pondered))
        self._budget = 1.0  # s; pondering expects what the last move was given
        self._pondered: tuple[str, str, Position] | None = None

        diagnostics = Diagnostics(self)
        notice = book if isinstance(book, Problem) else None
        if notice:
            self.get_logger().warning(notice.text)
            diagnostics.warn(notice.code, notice.text)
        self._state = BrainState(levels=self._levels(), notice=problem_message(notice))
        self._publisher = self.create_publisher(BrainState, "brain/state", LATCHED)
        self._beat()
        every(self, HEARTBEAT, self._beat)
        self._waiting: list[tuple[Future[Answer], rclpy.task.Future]] = []
        self._wake = self.create_guard_condition(self._resume)
        self.create_service(ComputeMove, "brain/compute_move", self._serve, callback_group=ReentrantCallbackGroup())
        self.create_subscription(GameState, "game/state", self._follow, LATCHED)

    def close(self) -> None:
        self._workers.close()
        self._roster.close()

    def _levels(self) -> list[Level]:
        games = {name: list(GAMES) for name in LEVELS}
        for game, rules in GAMES.items():
            for name in self._roster.names(rules):
                games.setdefault(name, []).append(game)
        return [Level(name=name, games=played) for name, played in games.items()]

    def _beat(self) -> None:
        self._state.header = header(self)
        self._publisher.publish(self._state)

    async def _serve(self, request: ComputeMove.Request, response: ComputeMove.Response) -> ComputeMove.Response:
        response.game_id, response.ply = request.game_id, request.ply
        budget = None if request.node_limit else min(request.time_budget, LONGEST_BUDGET)

        def work(brain: Brain) -> Answer:
            return brain.answer(
                _position(request),
                request.level,
                game=request.game,
                budget=budget,
                seed=request.seed,
                node_limit=request.node_limit or None,
                score_moves=request.score_moves,
                guess=request.guess,
            )

        try:
            answer = await self._on_thread(work, Priority.BACKGROUND if request.background else Priority.MOVE)
        except Refused as error:
            response.problem = problem_message(error.problem)
            return response
        except Exception as error:  # a fault in one answer must not end the node
            self.get_logger().error(f"No answer to {request}: {error!r}")
            response.problem = problem_message(Problem("brain_failed", say("brain-failed", error=str(error))))
            return response
        if budget and budget > 0 and not request.background:
            self._budget = budget
        response.move, response.nodes = move_message(answer.move), answer.nodes
        response.score, response.proven = answer.score, answer.proven
        response.scores = [
            MoveScore(move=move_message(each.move), score=each.score, proven=each.proven) for each in answer.scores
        ]
        return response

    async def _on_thread(self, work: Callable[[Brain], Answer], priority: Priority) -> Answer:
        answer, done = self._workers.submit(work, priority), rclpy.task.Future(executor=self.executor)
        self._waiting.append((answer, done))
        answer.add_done_callback(lambda _: self._wake.trigger())
        await done
        return answer.result()

    def _resume(self) -> None:
        for answer, done in tuple(self._waiting):
            if answer.done():
                self._waiting.remove((answer, done))
                done.set_result(None)

    def _follow(self, state: GameState) -> None:
        if not self._ponders or state.phase != GameState.OPPONENT_TURN:
            self._workers.stop_pondering()
            self._pondered = None
            return
        position, budget = _position(state), self._budget
        if self._pondered != (state.game, state.level, position):
            try:
                playable_rules(state.game, position)
            except Refused as error:
                ignore(self, "game/state", error)
                return
            self._pondered = state.game, state.level, position
            self._workers.submit(
                lambda brain: brain.ponder(position, state.level, game=state.game, budget=budget), Priority.PONDER
            )


def main() -> None:
    run(BrainNode, shared_memory=False)


if __name__ == "__main__":
    main()
