"""A brain that looks one move ahead for each side. To make it yours, change `choose`."""

from contextlib import suppress

import rclpy
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile

from c4_interfaces.msg import BrainState
from c4_interfaces.srv import ComputeMove
from c4_rules import Board, Colour, Move, Position, Rules, rules_for

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def choose(rules: Rules, position: Position) -> Move:
    """Wins if it can. Otherwise it plays as near the middle as it can without losing at once."""

    def wins(before: Position, move: Move) -> bool:
        outcome = rules.outcome(rules.play(before, move))
        return outcome is not None and outcome.winner is before.to_move

    def worth(move: Move) -> tuple[bool, bool, int]:
        after = rules.play(position, move)
        safe = not any(wins(after, reply) for reply in rules.moves(after))
        return wins(position, move), safe, -abs(move.column - rules.columns // 2)

    return max(rules.moves(position), key=worth)


class Brain(Node):
    def __init__(self) -> None:
        super().__init__("brain")
        self.create_service(ComputeMove, "brain/compute_move", self.answer)
        # The timer cannot run while `choose` does, and the game misses a brain that is silent for 3 s.
        self.heartbeat = self.create_publisher(BrainState, "brain/state", LATCHED)
        self.create_timer(0.5, lambda: self.heartbeat.publish(BrainState()))

    def answer(self, request: ComputeMove.Request, response: ComputeMove.Response) -> ComputeMove.Response:
        response.game_id, response.ply = request.game_id, request.ply  # or the game ignores the reply
        try:
            rules = rules_for(request.game)
            position = Position(Board.of(request.board), Colour(request.to_move), request.ply)
            rules.check(position.board)
            if rules.outcome(position):
                raise ValueError("the game is over")
        except ValueError as error:
            response.problem.code, response.problem.text = "bad_request", str(error)
            return response
        move = choose(rules, position)
        response.move.kind, response.move.row, response.move.column = int(move.kind), move.row, move.column
        return response


def main() -> None:
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Brain())


if __name__ == "__main__":
    main()
