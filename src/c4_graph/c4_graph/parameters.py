"""Declares a node's settings as ROS parameters, with their descriptions and limits."""

from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, TypeVar

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor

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
    chosen = settings.read(kind, node.given)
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
    if unknown := sorted(name for name in node.given if not node.has_parameter(name)):
        known = sorted(node.get_parameters_by_prefix(""))
        raise UsageError(f"there is no parameter {unknown[0]!r}; this node has {', '.join(known)}")
