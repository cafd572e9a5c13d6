"""The one way to ask for a move: the node, replay, the referee's host and the arena all use it."""

import math
from dataclasses import dataclass, replace
from random import Random

from c4_brain.analysts import ANALYSTS, Analyst, BestMoves, MoveScore
from c4_brain.book import read_book
from c4_brain.engine import Engine
from c4_brain.levels import LEVELS, candidates, pick
from c4_brain.players import Roster
from c4_language import Problem, say
from c4_rules import GAMES, Colour, Move, Position, Rules, RulesError, rules_for

QUICK_SCORE = 1000  # nodes spent on the score of a move that was not chosen by its score
REVIEW = 5_000_000  # nodes spent on every move's score beside a classic player's choice
BUDGET_USED = 0.9  # of the time given, less the margin; the rest is for stopping and answering
BUDGET_MARGIN = 0.01  # s


@dataclass(frozen=True)
class Answer:
    move: Move
    score: int  # of this move
    proven: bool
    nodes: int  # at least 1; as a node limit, it gives this move again
    scores: tuple[MoveScore, ...] = ()


@dataclass(frozen=True)
class Analysis:
    """All the searching that a move takes. It does not depend on the seed, so it can be done in advance."""

    best: BestMoves
    scores: tuple[MoveScore, ...]
    nodes: int
    good_for: float  # s; a larger budget than this would have got further


Pondered = dict[tuple[str, Position, int | None], Analysis]  # by game, position and depth


def playable_rules(game: str, position: Position) -> Rules:
    """The game's rules, if there is a move to make in this position."""
    rules = rules_for(game)
    rules.check(position.board)
    if not isinstance(position.to_move, Colour):
        raise RulesError("bad_side", say("brain-bad-side", side=str(position.to_move)))
    if position.ply < 0:
        raise RulesError("bad_ply", say("brain-bad-ply", ply=str(position.ply)))
    if outcome := rules.outcome(position):
        winner = rules.letters[outcome.winner] if outcome.winner else "draw"
        raise RulesError("game_over", say("brain-game-over", winner=winner))
    return rules


class Brain:
    """For one thread at a time. `book` is whether to read the installed book, or one that `read_book` gave."""

    def __init__(
        self,
        table_mb: int = 64,
        threads: int = 1,
        book: bool | bytes | Problem = True,
        roster: Roster | None = None,
        pondered: Pondered | None = None,
    ) -> None:
        found = read_book() if book is True else book
        self.notice = found if isinstance(found, Problem) else None
        self.engine = Engine(table_mb, threads, found if isinstance(found, bytes) else None)
        self.analysts = {game: analyst(GAMES[game], self.engine) for game, analyst in ANALYSTS.items()}
        self._roster = roster or Roster(taken=LEVELS)
        self._pondered = {} if pondered is None else pondered

    def answer(
        self,
        position: Position,
        level: str = "perfect",
        *,
        game: str = "connect4",
        budget: float | None = None,
        seed: int = 0,
        node_limit: int | None = None,
        score_moves: bool = False,
        guess: bool = False,
    ) -> Answer:
        """A move, within `budget` seconds, or a RulesError. With `guess`, an unproven score is a guessed lead.

        Each answer starts from an empty transposition table. So with one thread, the same question with an
        answer's `nodes` for its `node_limit` gives the same move, with no clock.
        """
        rules = playable_rules(game, position)
        scoring, leads = score_moves or guess, {}
        if level in LEVELS:
            random = Random(seed)
            depth = random.choice(LEVELS[level].depths)
            analysis = None if guess else self._pondered.get((game, position, depth))
            if not analysis or node_limit is not None or analysis.good_for < (math.inf if budget is None else budget):
                analyst = self._begin(game, budget, node_limit)
                leads = analyst.leads(position) if guess else {}  # first, because proving takes all the time there is
                analysis = self._analyse(analyst, position, depth, budget, score_moves=scoring)
            move = pick(rules, analysis.best.moves, LEVELS[level], random)
            scores, nodes = analysis.scores, analysis.nodes
            if depth is None and not scores:
                return Answer(move, analysis.best.score, analysis.best.proven, nodes)
        else:  # the player goes first and its nodes are the answer's; scoring has what time is left
            analyst = self._begin(game, budget, None)
            choice = self._roster.choose(level, rules, position, seed=seed, budget=budget, node_limit=node_limit)
            move, nodes = choice.move, max(choice.nodes, 1)
            leads = analyst.leads(position) if guess else {}
            with self.engine.at_most(min(REVIEW, analyst.scoring_nodes)):
                scores = analyst.scores(position, rules.moves(position)) if scoring else ()
        if not scores:
            with self.engine.at_most(QUICK_SCORE):
                scores = self.analysts[game].scores(position, (move,))
        if guess:  # only for those who ask, because others may take any score above 0 for a win
            scores = tuple(each if each.proven else replace(each, score=leads.get(each.move, 0)) for each in scores)
        chosen = next(each for each in scores if each.move == move)
        return Answer(move, chosen.score, chosen.proven, nodes, scores if score_moves else ())

    def value(self, position: Position, node_limit: int | None = None, *, game: str = "connect4") -> int | None:
        """The score for the side to move, or None if it is not proved within the limit."""
        playable_rules(game, position)
        return self._begin(game, None, node_limit).value(position)

    def ponder(self, position: Position, level: str, *, game: str = "connect4", budget: float) -> None:
        """Analyses the position after each of the opponent's moves, likeliest first, until `engine.cancel`."""
        rules = playable_rules(game, position)
        self._pondered.clear()
        for move in sorted(rules.moves(position), key=lambda move: (move.kind, abs(move.column - rules.columns // 2))):
            played = rules.play(position, move)
            if level not in LEVELS or rules.outcome(played):
                continue
            for depth in set(LEVELS[level].depths):
                analysis = self._analyse(self._begin(game, budget, None), played, depth, budget, score_moves=True)
                if self.engine.cancelled:
                    return
                self._pondered[game, played, depth] = analysis

    def _begin(self, game: str, budget: float | None, node_limit: int | None) -> Analyst:
        if budget is not None and not budget >= 0:
            raise RulesError("bad_budget", say("brain-bad-budget", seconds=str(budget)))
        analyst = self.analysts[game]
        seconds = None if budget is None else budget * BUDGET_USED - BUDGET_MARGIN
        # The position itself counts as a node, so that no answer has 0, which in a request means no limit.
        nodes = max(node_limit - 1, 0) if node_limit is not None else analyst.default_nodes if budget is None else None
        self.engine.forget()
        self.engine.begin(seconds, nodes)
        return analyst

    def _analyse(
        self, analyst: Analyst, position: Position, depth: int | None, budget: float | None, *, score_moves: bool
    ) -> Analysis:
        found = candidates(analyst, position, depth)
        with self.engine.at_most(analyst.scoring_nodes):
            scores = analyst.scores(position, analyst.rules.moves(position)) if score_moves else ()
        # What was proved while choosing stands, even if no time is left to prove it again.
        proved = {each.move: each for each in found.proved}
        if found.proven:
            proved |= {move: MoveScore(move, found.score, proven=True) for move in found.moves}
        scores = tuple(proved.get(each.move, each) for each in scores)
        good_for = (budget or 0) if self.engine.interrupted else math.inf
        return Analysis(found, scores, self.engine.nodes + 1, good_for)
