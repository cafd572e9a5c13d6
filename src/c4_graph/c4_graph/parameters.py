"""Declares a node's settings as ROS parameters, with their descriptions and limits."""

from collections.abc import Collection
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.exceptions import InvalidParameterValueException
from rclpy.node import Node

from c4_graph import settings
from c4_graph.errors import UsageError
from c4_graph.journal import Journal
from c4_graph.node import C4Node
from c4_graph.settings import Setting, about

T = TypeVar("T")


@dataclass(frozen=True)
class JournalSettings:
    journal_dir: Annotated[str, about("Where the node keeps what it needs after a restart; empty keeps nothing")] = ""


def declare_settings(node: C4Node, kind: type[T]) -> T:
    """The node's parameters, as an instance of this class of settings."""
    chosen = settings.read(kind, _given(node))
    for setting in settings.described(kind):
        declare_checked(node, setting, attrgetter(setting.key)(chosen))
    return chosen


def declare_checked(node: C4Node, setting: Setting, value: Any) -> None:
    """It is read-only unless `live`. A setting that may hold a password has `shown`, which makes what is published."""
    descriptor = ParameterDescriptor(
        description=setting.description,
        read_only=not setting.extra.get("live"),
        dynamic_typing=True,
        additional_constraints=f"one of: {', '.join(setting.choices)}" if setting.choices else "",
    )
    low, high = setting.extra["low"], setting.extra["high"]
    if low is not None and type(value) is float and low <= value <= high:  # a default outside them means "not set"
        descriptor.floating_point_range = [FloatingPointRange(from_value=float(low), to_value=float(high))]
    elif low is not None and type(value) is int and low <= value <= high:
        descriptor.integer_range = [IntegerRange(from_value=int(low), to_value=int(high))]
    if shown := setting.extra.get("shown"):
        value = shown(value)
    value = list(value) if isinstance(value, tuple) else value
    node.declare_parameter(setting.key, value, descriptor, ignore_override=True)


def declare_journal(node: C4Node) -> Journal:
    """This node's journal, in the folder that its `journal_dir` parameter names."""
    folder = declare_settings(node, JournalSettings).journal_dir
    return Journal(Path(folder) / f"{node.get_name()}.json" if folder else None, node.get_logger().warning)


def refuse_unknown(node: C4Node) -> None:
    """A parameter that was given but never declared is a misspelling, which ROS would pass over."""
    if unknown := sorted(name for name in _given(node) if not node.has_parameter(name)):
        known = sorted(node.get_parameters_by_prefix(""))
        raise UsageError(f"there is no parameter {unknown[0]!r}; this node has {', '.join(known)}")


def declare(
    node: Node,
    name: str,
    default: T,
    description: str,
    *,
    limits: tuple[float, float] | None = None,
    choices: Collection[str] = (),
    live: bool = False,
) -> T:
    """The parameter's value. It is read-only unless `live`. People write 1 for 1.0 and 0 for "0": both are fine."""
    descriptor = ParameterDescriptor(description=description, read_only=not live, dynamic_typing=True)
    if choices:
        descriptor.additional_constraints = f"one of: {', '.join(choices)}"
    if limits and isinstance(default, float):
        descriptor.floating_point_range = [FloatingPointRange(from_value=float(limits[0]), to_value=float(limits[1]))]
    elif limits:
        descriptor.integer_range = [IntegerRange(from_value=int(limits[0]), to_value=int(limits[1]))]
    try:
        value: Any = node.declare_parameter(name, default, descriptor).value
    except InvalidParameterValueException:
        value = overrides(node)[name].value
    if type(value) is int and isinstance(default, float | str):
        value = type(default)(value)
    if isinstance(default, list) and not isinstance(value, str) and isinstance(value, Collection):
        value = list(value)
    if type(value) is not type(default):
        raise UsageError(f"{name} is {value!r}, but it takes a value such as {default!r}")
    if limits and not limits[0] <= cast(float, value) <= limits[1]:
        raise UsageError(f"{name} is {value}, but it must be from {limits[0]} to {limits[1]}. {description}")
    if isinstance(value, str):
        value = next((choice for choice in choices if choice.casefold() == value.casefold()), value)
    if choices and str(value) not in choices:
        raise UsageError(f"{name} is {value!r}, but it must be one of {', '.join(choices)}")
    return cast(T, value)


def overrides(node: Node) -> dict[str, Any]:
    """The parameters that the node was started with, declared or not."""
    return dict(node._parameter_overrides)  # Jazzy has no public way to list them


def _given(node: Node) -> dict[str, Any]:
    return {name: each.value for name, each in overrides(node).items() if not name.startswith("qos_overrides")}
