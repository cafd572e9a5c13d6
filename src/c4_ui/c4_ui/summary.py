"""Any message as a few lines of text, in the manner of `ros2 topic echo`, with nothing big or secret in them."""

import json
import re
from collections.abc import Iterator, Sized
from itertools import islice
from typing import Any

MOST_LINES = 120
LONGEST_TEXT = 300  # characters of a string
MOST_NUMBERS = 64  # a board's cells are shown; a picture's bytes are only counted
MOST_ITEMS = 8  # of a list of messages or strings


def tidy(text: str, token: str) -> str:
    """Hides our token, and that in any other robot's address, before a cut can leave half of one."""
    shown = re.sub(r"#token=[\w-]+", "#token=(hidden)", text.replace(token, "(hidden)") if token else text)
    return shown if len(shown) <= LONGEST_TEXT else f"{shown[:LONGEST_TEXT]}… ({len(text)} characters)"


def summarise(message: Any, token: str) -> str:
    lines = list(islice(_fields(message, "", token), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        lines[-1] = "… and more"
    return "\n".join(lines) or "(a message with no fields)"


def _fields(message: Any, indent: str, token: str) -> Iterator[str]:
    for name in message.get_fields_and_field_types():
        yield from _lines(name, getattr(message, name), indent, token)


def _lines(name: str, value: Any, indent: str, token: str) -> Iterator[str]:
    label = f"{indent}{name}:"
    if _is_message(value):
        yield label
        yield from _fields(value, indent + "  ", token)
    elif isinstance(value, str):
        yield f"{label} {json.dumps(tidy(value, token), ensure_ascii=False)}"
    elif isinstance(value, bytes) or not isinstance(value, Sized):
        yield f"{label} {_number(value)}"
    else:
        yield from _list(label, value, indent + "  ", token)


def _list(label: str, items: Any, indent: str, token: str) -> Iterator[str]:
    if len(items) and (isinstance(items[0], str) or _is_message(items[0])):
        yield label
        for index, item in enumerate(items[:MOST_ITEMS]):
            yield from _lines(f"[{index}]", item, indent, token)
        if len(items) > MOST_ITEMS:
            yield f"{indent}… and {len(items) - MOST_ITEMS} more"
    elif len(items) > MOST_NUMBERS:
        yield f"{label} ({len(items)} values)"
    else:
        yield f"{label} [{', '.join(map(_number, items))}]"


def _is_message(value: Any) -> bool:
    return hasattr(value, "get_fields_and_field_types")


def _number(value: Any) -> str:
    if isinstance(value, bytes):  # how rclpy gives a `byte`
        return str(int.from_bytes(value))
    return f"{value:.6g}" if isinstance(value, float) else str(value).lower()
