"""Settings are frozen dataclasses. msgspec checks each value, and this words what it refuses.

A field is written as `speed: Annotated[float, about("The speed", 0.01, 1)] = 0.4`. With no default it is required.
A field that is itself a dataclass is a section, whose keys are dotted, as in `joints.names`.
`about` also takes `choices`, for names that are known only at run time, and `per_joint`, for a tuple with one value a
joint. For such a key a single value stands for all, and so does the one in its default.
"""

import difflib
import sys
from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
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
        fixed = [choice for kind in _parts(self.kind) if get_origin(kind) is Literal for choice in get_args(kind)]
        return list(self.extra.get("choices", fixed))

    @property
    def explained(self) -> str:
        return f"That key sets {self.description[:1].lower()}{self.description[1:]}"

    def read(self, given: Mapping[str, Any], joints: int = 0) -> Any:
        """Its checked value among these, or else its default."""
        per_joint = self.extra.get("per_joint")
        if self.key not in given:
            if self.default is MISSING:
                raise UsageError(f"{self.key} is missing. {self.explained}")
            return self.default * joints if per_joint else self.default
        value = given[self.key]
        if not per_joint:
            return self.check(value)
        values = value if isinstance(value, list | tuple) else [value] * joints
        if len(values) != joints:
            raise UsageError(f"{self.key} has {len(values)} values, but the arm has {joints} joints")
        return tuple(map(replace(self, kind=get_args(self.kind)[0]).check, values))

    def check(self, value: Any) -> Any:
        """People write 0 for "0", and Red for red: both are fine."""
        listed = isinstance(value, list | tuple)
        tidy = [self._tidy(each) for each in value] if listed else self._tidy(value)
        if self.choices and not listed and tidy not in self.choices:
            raise UsageError(f"{self.key} is {value!r}, but it must be one of {', '.join(self.choices)}")
        try:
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
            value = str(value)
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
                f"{self.key} has {number:.15g}, but it must be from {low:.15g} to {high:.15g}{hint}. {self.explained}"
            )


def read(kind: type[T], given: Mapping[str, Any], prefix: str = "", joints: int = 0) -> T:
    """From dotted keys and their values. Keys that are not this class's are passed over."""
    values = {}
    for name, part in _members(kind, prefix).items():  # type: ignore[arg-type]
        is_section = not isinstance(part, Setting)
        values[name] = read(part, given, f"{prefix}{name}.", joints) if is_section else part.read(given, joints)
    return kind(**values)


def check_limits(key: str, limits: msgspec.Meta, *numbers: float) -> None:
    """For limits, from `about`, that depend on another key's value."""
    Setting(key, tuple[float, ...], limits.description or "", MISSING, limits.extra or {}).check(numbers)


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
