"""The drivers that a rig's file may name, from entry points. A module is imported only when it is chosen."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib import import_module
from types import ModuleType
from typing import Any, Protocol, runtime_checkable

from c4_arm.rig import DriverSettings, Rig
from c4_graph.entry_points import Entry, entries, only, warn_of_taken_name
from c4_graph.errors import UsageError
from c4_graph.settings import Setting, described

MANUAL = "manual"  # a person is both arm and gripper, so it has no module


@runtime_checkable
class Declaration(Protocol):
    """What a driver's module offers. `drivers.interface.Driver` makes one, and explains it."""

    settings: type[DriverSettings]
    make: Callable[[Rig, Any], Any]
    check: Callable[[Rig], None]
    defaults: Mapping[str, Any]


class Registry(dict[str, list[Entry]]):
    """Who offers each name in one group of entry points. Names are in lower case."""

    def __init__(self, group: str, attribute: str) -> None:
        self._attribute = attribute
        for entry in sorted(entries(group), key=lambda entry: entry.name.lower()):
            if (name := entry.name.lower()) == MANUAL:
                warn_of_taken_name(entry, "driver")
            else:
                self.setdefault(name, []).append(replace(entry, name=name))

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
            if isinstance(driver := getattr(module, self._attribute, None), Declaration):
                keys_of(driver)  # so that a slip in its settings is blamed on its package
                return module
        except (Exception, SystemExit) as error:
            raise UsageError(f"{whose} does not load: {type(error).__name__}: {error}") from error
        raise UsageError(f"{whose} must have a Driver called {self._attribute} in {entry.target}")

    def driver(self, name: str) -> Declaration:
        driver: Declaration = getattr(self.module(name), self._attribute)
        return driver


ARMS = Registry("c4.arms", "ARM")
GRIPPERS = Registry("c4.grippers", "GRIPPER")
arm_driver, gripper_driver = ARMS.driver, GRIPPERS.driver


def keys_of(driver: Declaration) -> dict[str, Setting]:
    return {setting.key: setting for setting in described(driver.settings, f"{driver.settings.section}.")}
