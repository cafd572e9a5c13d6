"""Finds the opening book, and vouches for it.

It is the 12-ply book of Markus Thill's bitbully-databases (MIT licence).
"""

import hashlib
from importlib.util import find_spec
from pathlib import Path

from c4_language import Problem, say

SHA256 = "1e01874dbb9b296a96baa2f5483ae69333ac7009377b34b222f112d9d8e89704"
SIZE = 21_004_495  # bytes
REMEDY = say("brain-book-remedy", package="bitbully-databases==0.0.2")


def read_book(path: Path | None = None) -> bytes | Problem:
    """The book's records, only if every byte is as published: one wrong byte could be a wrong score."""
    if path is None:
        package = find_spec("bitbully_databases")
        if package is None or package.origin is None:
            return Problem("book_missing", say("brain-no-book") + REMEDY)
        path = Path(package.origin).parent / "assets" / "book_12ply_distances.dat"
    try:
        with path.open("rb") as file:
            records = file.read(SIZE + 1)
    except OSError as error:
        return Problem("book_missing", say("brain-book-unreadable", path=str(path), error=str(error.strerror)) + REMEDY)
    if hashlib.sha256(records).hexdigest() != SHA256:
        return Problem("book_damaged", say("brain-book-damaged", path=str(path)) + REMEDY)
    return records
