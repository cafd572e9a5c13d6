"""The equipment that each game is played with."""

from c4_sim.boards.flat import Flat
from c4_sim.boards.upright import Upright
from c4_sim.table import Table

_UPRIGHT = Upright()
TABLES: dict[str, Table] = {"connect4": _UPRIGHT, "popout": _UPRIGHT, "tictactoe": Flat()}
