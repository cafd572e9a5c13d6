"""Settings are frozen dataclasses. msgspec checks each value, and this words what it refuses.

A field is written as `speed: Annotated[float, about("The speed", 0.01, 1)] = 0.4`. With no default it is required.
A field that is itself a dataclass is a section, whose keys are dotted, as in `joints.names`.
"""

import difflib
import sys
from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from c4_graph.errors import UsageError

T = TypeVar("T")

KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
UNITS = {"m": "metres, not millimetres", "rad": "radians, not degrees", "s": "seconds, not milliseconds"}


def about(text: str, low: float | None = None, high: float | None = None, unit: str = "", **extra: Any) -> msgspec.Meta:
    """`text` must read well after "That key sets". The limits and the unit hold for each number in the value."""
    return msgspec.Meta(description=text, extra={"low": low, "high": high, "unit": unit, **extra})


@dataclass(frozen=True)
class Setting:
    """One field, by its dotted key."""

    key: str
    kind: Any  # its type, such as `float | tuple[float, ...]`
    description: str
    default: Any  # MISSING if it is required
    extra: Mapping[str, Any]  # from `about`

    @property
    def choices(self) -> list[str]:
        return [choice for kind in _parts(self.kind) if get_origin(kind) is Literal for choice in get_args(kind)]

    @property
    def explained(self) -> str:
        return f"That key sets {self.description[:1].lower()}{self.description[1:]}"

    def check(self, value: Any) -> Any:
        """People write 0 for "0", and Red for red: both are fine."""
        try:
            listed = isinstance(value, list | tuple)
            tidy = [self._tidy(each) for each in value] if listed else self._tidy(value)
            checked = msgspec.convert(tidy, self.kind)
        except msgspec.ValidationError:
            raise UsageError(f"{self.key} has {value!r}, but it takes {self._wanted()}. {self.explained}") from None
        for number in checked if listed else (checked,):
            if type(number) in (int, float):
                self._check_limits(number)
        return checked

    def _tidy(self, value: Any) -> Any:
        parts = set(_parts(self.kind))
        if type(value) is int and str in parts:
            return str(value)
        if type(value) is float and int in parts and value.is_integer():
            return int(value)
        return next((choice for choice in self.choices if choice.casefold() == str(value).casefold()), value)

    def _wanted(self) -> str:
        one = f"one of {', '.join(self.choices)}" if self.choices else ""
        one = one or next(KINDS[kind] for kind in _parts(self.kind) if kind in KINDS)
        return f"a list in square brackets, each {one}" if get_origin(self.kind) is tuple else one

    def _check_limits(self, number: float) -> None:
        low, high, unit = self.extra["low"], self.extra["high"], self.extra["unit"]
        if not abs(number) <= sys.float_info.max:
            raise UsageError(f"{self.key} has {number}, but it takes a number. {self.explained}")
        if low is not None and not low <= number <= high:
            hint = f" ({UNITS[unit]})" if unit in UNITS else ""
            raise UsageError(
                f"{self.key} has {number:g}, but it must be from {low:g} to {high:g}{hint}. {self.explained}"
            )


def read(kind: type[T], given: Mapping[str, Any], prefix: str = "") -> T:
    """From dotted keys and their values. Keys that are not this class's are passed over."""
    values = {}
    for name, part in _members(kind, prefix).items():  # type: ignore[arg-type]
        if not isinstance(part, Setting):
            values[name] = read(part, given, f"{prefix}{name}.")
        elif part.key in given:
            values[name] = part.check(given[part.key])
        elif part.default is MISSING:
            raise UsageError(f"{part.key} is missing. {part.explained}")
    return kind(**values)


def described(kind: type, prefix: str = "") -> Iterator[Setting]:
    for name, part in _members(kind, prefix).items():
        yield from [part] if isinstance(part, Setting) else described(part, f"{prefix}{name}.")


def refuse_unknown(given: Collection[str], known: Collection[str]) -> None:
    for key in given:
        if key not in known:
            guesses = difflib.get_close_matches(key, known, n=1, cutoff=0.75)
            hint = f"did you mean {guesses[0]}?" if guesses else f"the keys are {', '.join(sorted(known))}"
            raise UsageError(f"there is no key {key}; {hint}")


@cache
def _members(kind: type, prefix: str) -> dict[str, Any]:
    """For each field, its Setting or its section's class."""
    members: dict[str, Any] = {}
    hints = get_type_hints(kind, include_extras=True)
    for field in fields(kind):
        if is_dataclass(hint := hints[field.name]):
            members[field.name] = hint
        else:
            inner, meta = get_args(hint)
            members[field.name] = Setting(prefix + field.name, inner, meta.description, field.default, meta.extra)
    return members


def _parts(kind: Any) -> Iterator[Any]:
    """The type, and those that it is made of."""
    yield kind
    for part in () if get_origin(kind) is Literal else get_args(kind):
        yield from _parts(part)
