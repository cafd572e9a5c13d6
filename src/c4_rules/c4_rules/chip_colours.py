"""The colours that a real set's chips may have. Whatever they are, the sides are 1 and 2."""

LETTERS = {"red": "R", "yellow": "Y", "green": "G", "orange": "O", "blue": "B", "black": "K", "white": "W"}
USUAL = ("red", "yellow")


def parse_colours(text: str) -> tuple[str, ...]:
    """The names for 1 and 2 in a message such as "green orange". Anything else is a ValueError."""
    names = tuple(text.split())
    if len(names) != 2 or len(LETTERS.keys() & names) != 2:
        raise ValueError(f"{text[:40]!r} does not name two different colours of {', '.join(LETTERS)}")
    return names
