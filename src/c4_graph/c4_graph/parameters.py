"""Declares described, range-checked parameters."""

from collections.abc import Callable, Collection
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar, cast

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor, SetParametersResult
from rclpy.exceptions import InvalidParameterValueException, ParameterException
from rclpy.node import Node

from c4_graph import settings
from c4_graph.checks import ignore
from c4_graph.errors import UsageError
from c4_graph.journal import Journal

T = TypeVar("T")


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


def declare_settings(node: Node, kind: type[T]) -> T:
    """The node's parameters, as an instance of this class of settings. They are read-only unless `live`."""
    given = {name: parameter.value for name, parameter in overrides(node).items()}
    chosen = settings.read(kind, given)
    for setting in settings.described(kind):
        low, high, unit = (setting.extra[name] for name in ("low", "high", "unit"))
        limits = "" if low is None else f"from {low:g} to {high:g} {unit}".strip()
        descriptor = ParameterDescriptor(
            description=setting.description,
            read_only=not setting.extra.get("live"),
            dynamic_typing=True,
            additional_constraints=f"one of: {', '.join(setting.choices)}" if setting.choices else limits,
        )
        value = attrgetter(setting.key)(chosen)
        node.declare_parameter(setting.key, list(value) if isinstance(value, tuple) else value, descriptor, True)
    return chosen


def declare_journal(node: Node) -> Journal:
    """This node's journal, in the folder that its `journal_dir` parameter names."""
    folder = declare(node, "journal_dir", "", "Where the node keeps what it needs after a restart; empty keeps nothing")
    return Journal(Path(folder) / f"{node.get_name()}.json" if folder else None, node.get_logger().warning)


def refuse_unknown(node: Node) -> None:
    """A parameter that was given but never declared is a misspelling, which ROS would pass over."""
    unknown = sorted(name for name in overrides(node) if not node.has_parameter(name) and "qos_overrides" not in name)
    if unknown:
        known = sorted(node.get_parameters_by_prefix(""))
        raise UsageError(f"there is no parameter {unknown[0]!r}; this node has {', '.join(known)}")


def guard_parameter_services(node: Node) -> None:
    """rclpy's own services raise on some requests, such as a value of an unknown type, and that would end the node."""

    def answer(serve: Callable[[Any, Any], Any], request: Any, response: Any) -> Any:
        try:
            return serve(request, response)
        except (ParameterException, TypeError, ValueError) as error:
            ignore(node, "a parameter service", error)
            refusal, response = SetParametersResult(successful=False, reason=str(error)), type(response)()
            if hasattr(response, "results"):
                response.results = [refusal] * len(request.parameters)
            elif isinstance(getattr(response, "result", None), SetParametersResult):
                response.result = refusal
            return response

    for service in node.services:
        if service.srv_type.__module__.startswith("rcl_interfaces."):
            service.callback = partial(answer, service.callback)


def overrides(node: Node) -> dict[str, Any]:
    """The parameters that the node was started with, declared or not."""
    return dict(node._parameter_overrides)  # Jazzy has no public way to list them
