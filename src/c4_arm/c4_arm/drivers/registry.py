"""The drivers that a rig's file may name, from entry points. A module is imported only when it is chosen."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from types import ModuleType
from typing import Any

from c4_arm.drivers.interface import Arm, Driver, Gripper
from c4_graph.entry_points import Entry, entries, only, warn_of_taken_name
from c4_graph.errors import UsageError

MANUAL = "manual"  # a person is both arm and gripper, so it has no module


class Registry(Mapping[str, list[Entry]]):
    """Who offers each name in one group of entry points. Names are in lower case."""

    def __init__(self, group: str, attribute: str) -> None:
        self._attribute = attribute
        self._claims: dict[str, list[Entry]] = {}
        for entry in entries(group):
            name = entry.name.lower()
            if name == MANUAL:
                warn_of_taken_name(entry, "driver")
            else:
                self._claims.setdefault(name, []).append(replace(entry, name=name))

    def __getitem__(self, name: str) -> list[Entry]:
        return self._claims[name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._claims))

    def __len__(self) -> int:
        return len(self._claims)

    def module(self, name: str) -> ModuleType:
        if ours := [entry for entry in self[name] if entry.ours]:
            for entry in set(self[name]) - set(ours):
                warn_of_taken_name(entry, "driver")
            return import_module(ours[0].target)
        entry = only(self[name], "driver")
        whose = f"The driver {name} in the package {entry.package}"
        if ":" in entry.target:
            raise UsageError(f"{whose} is declared as {entry.target}. Its entry point must name only a module")
        try:
            module = import_module(entry.target)
        except (Exception, SystemExit) as error:
            raise UsageError(f"{whose} does not load: {type(error).__name__}: {error}") from error
        if not isinstance(getattr(module, self._attribute, None), Driver):
            raise UsageError(f"{whose} must have a Driver called {self._attribute} in {entry.target}")
        return module

    def driver(self, name: str) -> Driver[Any]:
        driver: Driver[Any] = getattr(self.module(name), self._attribute)
        return driver


ARMS = Registry("c4.arms", "ARM")
GRIPPERS = Registry("c4.grippers", "GRIPPER")


def arm_driver(name: str) -> Driver[Arm]:
    return ARMS.driver(name)


def gripper_driver(name: str) -> Driver[Gripper]:
    return GRIPPERS.driver(name)
