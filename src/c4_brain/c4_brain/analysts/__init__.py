"""The analysts: one for each game that has a search of its own."""

from c4_brain.analysts.analyst import Analyst, BestMoves, MoveScore
from c4_brain.analysts.connect4 import Connect4Analyst
from c4_brain.analysts.popout import PopOutAnalyst
from c4_brain.analysts.tictactoe import TicTacToeAnalyst

ANALYSTS: dict[str, type[Analyst]] = {
    "connect4": Connect4Analyst,
    "popout": PopOutAnalyst,
    "tictactoe": TicTacToeAnalyst,
}

__all__ = ["ANALYSTS", "Analyst", "BestMoves", "MoveScore"]
