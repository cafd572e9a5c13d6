"""The reader of each game's board."""

from collections.abc import Callable

from c4_vision.connect4.reader import ChipReader
from c4_vision.reading import Reader
from c4_vision.tictactoe.reader import MarkReader

READERS: dict[str, Callable[[str], Reader]] = {
    "connect4": ChipReader,
    "popout": ChipReader,
    "tictactoe": lambda _colours: MarkReader(),
}
"""Each game's reader, made from the letters of the set's two colours ("RY"), or from none to learn them."""
