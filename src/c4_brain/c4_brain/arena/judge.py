"""The process that compares a position's exact score before and after each move of a game."""

from functools import lru_cache

from c4_brain.arena.records import Effort
from c4_brain.brain import Brain
from c4_brain.players.process import Answerer, serve
from c4_rules import Position, rules_for

NODE_LIMIT = 3_000_000  # a position; a count and not a time, so that a busy machine judges the same moves
UNSOLVED_NODE_LIMIT = 100_000  # in a game too large to solve, where many positions use up whatever they are given


def _sign(score: int) -> int:
    return (score > 0) - (score < 0)


def load(game: str) -> tuple[object, Answerer]:
    rules, brain = rules_for(game), Brain()
    node_limit = NODE_LIMIT if brain.analysts[game].default_nodes is None else UNSOLVED_NODE_LIMIT

    @lru_cache(1 << 14)  # the early positions cost most, and recur most
    def score_of_mover(position: Position) -> int | None:
        """For the side that has just moved."""
        if rules.outcome(position):
            return brain.analysts[game].final_score(position)
        score = brain.value(position, node_limit, game=game)
        return None if score is None else -score

    def answer(question: tuple[str, int]) -> tuple[Effort, Effort]:
        moves, opening_plies = question
        efforts = [Effort(), Effort()]
        position = rules.position_after(moves[:opening_plies])
        for letter in moves[opening_plies:]:
            after = rules.play(position, rules.parse_move(position, letter))
            opponents, kept = score_of_mover(position), score_of_mover(after)
            if opponents is not None and kept is not None:
                efforts[position.ply % 2] += Effort(
                    judged=1, kept_result=_sign(kept) >= _sign(-opponents), kept_score=kept >= -opponents
                )
            position = after
        return efforts[0], efforts[1]

    return game, answer


if __name__ == "__main__":
    serve(load)
