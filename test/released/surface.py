"""Prints what a source tree offers its users, one fact a line: `python surface.py ROOT`.

ROOT's packages must be the ones that Python imports. surface.txt is the output for release 2f771f9, with `--own` added
to leave out the names that a module merely imports.
"""

import argparse
import configparser
import enum
import inspect
import os
import re
import runpy
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from unittest.mock import MagicMock, patch

PYTHON = {  # module: its documented names, or "" for all that it defines
    "c4_rules": "",
    "c4_brain.brain": "Brain Answer BrainError",
    "c4_arm.keys": "",
    "c4_arm.rig": "",
    "c4_arm.drivers.interface": "",
    "c4_arm.drivers.script": "",
    "c4_game.machine": "step",
    "c4_game.events": "",
    "c4_game.state": "",
    "c4_sim.table": "Table",
}
RUNNABLE = ("c4_arm.emulators", "c4_vision.connect4.training")


class Caught(Exception):
    """Stops a program at the call that shows what it would do."""


def first_argument(owner, name, program):
    def catch(argument, *_, **__):
        raise Caught(argument)

    with patch.object(owner, name, catch):
        try:
            program()
        except Caught as caught:
            return caught.args[0]
    raise AssertionError(f"{program} never called {name}")


def flags(program, parser):
    yield f"command {program}"
    places = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        for flag in action.option_strings or [f"argument{places.index(action) + 1}"]:
            if flag in ("-h", "--help"):
                continue
            default = action.default
            if flag == "--jobs" and default in (os.cpu_count(), len(os.sched_getaffinity(0))):
                default = "all cores"
            default = str(default) if isinstance(default, Path) else default
            yield f"command {program} {flag} takes {action.nargs} default {default!r}"
            yield from (f"command {program} {flag} choice {choice}" for choice in action.choices or ())
            if action.required and action.nargs not in ("*", "?"):
                yield f"command {program} needs {flag}"


def commands(program, table):
    for name, (path, _) in table.items():
        module = import_module(path)
        if hasattr(module, "SUBCOMMANDS"):
            yield from commands(f"{program} {name}", module.SUBCOMMANDS)
        else:
            parser = argparse.ArgumentParser()
            module.add_arguments(parser)
            yield from flags(f"{program} {name}", parser)


def programs():
    from c4_bringup import cli, options

    yield from commands("c4", cli.COMMANDS)
    # Only the flags of the training are read, and a checkout has no PyTorch.
    sys.modules.update(dict.fromkeys(("torch", "torch.nn", "torch.nn.functional", "torch.utils.data"), MagicMock()))
    for path in RUNNABLE:
        parser = first_argument(
            argparse.ArgumentParser, "parse_args", lambda path=path: runpy.run_module(path, run_name="__main__")
        )
        yield from flags(f"python -m {path}", parser)
    # game.launch.py declares exactly these; ROS's launch package need not be installed.
    yield from (f"launch argument {name} default {default!r}" for name, default, *_ in options.described())


def executables(root):
    for path in root.glob("src/*/setup.cfg"):
        setup = configparser.ConfigParser(interpolation=None)
        setup.read(path)
        scripts = setup.get("options.entry_points", "console_scripts", fallback="")
        for name, module, function in re.findall(r"(\w+) = ([\w.]+):(\w+)", scripts):
            if callable(getattr(import_module(module), function)):
                yield f"executable {path.parent.name} {name}"
    for path in root.glob("src/*/CMakeLists.txt"):
        for name in re.findall(r'install\(PROGRAMS "[^"]*/(\w+)"', path.read_text()):
            yield f"executable {path.parent.name} {name}"
    yield from (f"launch file {path.name}" for path in root.glob("launch/*.py"))


def interfaces(root):
    """A part's fields are one fact, because one more field would change how recorded messages are laid out."""
    for path in root.glob("src/c4_interfaces/*/*"):
        if path.suffix not in (".msg", ".srv", ".action"):
            continue
        for number, part in enumerate(re.split(r"(?m)^---\s*$", path.read_text()), 1):
            lines = [" ".join(line.partition("#")[0].split()) for line in part.splitlines()]
            constants = [line for line in lines if re.match(r"\S+ \w+ ?=", line)]
            fields = [line for line in lines if line and line not in constants]
            yield f"interface {path.name} part {number} fields: {', '.join(fields) or 'none'}"
            for line in constants:
                yield f"interface {path.name} part {number} constant {re.sub(' ?= ?', '=', line, count=1)}"


def type_name(kind):
    return f"{kind.__module__.partition('.')[0]}/{kind.__name__}"


def node_facts(node):
    from rclpy.action import ActionClient, ActionServer

    name = f"node {node.get_name()}"
    for verb, ends in (("publishes", node.publishers), ("subscribes", node.subscriptions)):
        for end in ends:
            if end.topic_name != "/parameter_events":
                yield f"{name} {verb} {end.topic_name} {type_name(end.msg_type)} {end.qos_profile.durability.name}"
    for verb, ends in (("serves", node.services), ("calls", node.clients)):
        for end in ends:
            if not end.srv_name.endswith("/get_type_description"):  # ROS's own
                yield f"{name} {verb} {end.srv_name} {type_name(end.srv_type)}"
    for end in node.waitables:
        if isinstance(end, ActionClient):
            yield f"{name} calls action {end._action_name} {type_name(end._action_type)}"
        elif isinstance(end, ActionServer):
            yield f"{name} serves action {end.served_as} {type_name(end.action_type)}"


def nodes(root, folder):
    """Each node is built but never started, so no device or port is opened."""
    import rclpy
    from rclpy.action import ActionServer
    from rclpy.node import Node

    from c4_bringup import graph, options

    facts = []
    declare, serve = Node.declare_parameter, ActionServer.__init__

    def declared(node, name, value=None, *rest, **more):
        parameter = declare(node, name, value, *rest, **more)
        facts.append(f"node {node.get_name()} parameter {name} {parameter.type_.name} default {value!r}")
        return parameter

    def served(server, node, kind, name, *rest, **more):
        server.served_as = name
        serve(server, node, kind, name, *rest, **more)

    defaults = {name: default for name, default, *_ in options.described()}
    switches = {"rig": str(root / "config/switches.yaml"), "camera": str(root / "docs/images/arena.png")}
    for chosen in ({}, {**switches, "referee": str(folder / "no-port")}):
        for spec in graph.describe(options.parse({**defaults, **chosen}), folder):
            if chosen and spec.executable == "sim":  # slow to build, and the same again
                continue
            module = import_module(spec.module)
            rclpy.init(args=["--ros-args", "--params-file", str(spec.parameter_file)])
            with patch.object(Node, "declare_parameter", declared), patch.object(ActionServer, "__init__", served):
                node = first_argument(module, "run", module.main)()
            facts += node_facts(node)
            getattr(node, "close", lambda: None)()
            node.destroy_node()
            rclpy.shutdown()
    return facts


def page():
    from c4_ui.controls import Controls
    from c4_ui.node import PARTS, PICTURES
    from c4_ui.server import Server

    for route in Server(
        *[{}] * sum(each.default is each.empty for each in inspect.signature(Server).parameters.values())
    )._runner.app.router.routes():
        yield f"page route {route.method} {route.resource.canonical}"
    for simulated in (False, True):
        kind = "simulated" if simulated else "real"
        yield from (f"page control {name} ({kind})" for name in Controls(None, simulated)._controls)
    yield from (f"page picture {name}" for name in PICTURES)
    yield from (f"page state {name}" for name in PARTS)


def signature(path, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = f"at {place}" if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD else parameter.kind.name.lower()
        yield f"python {path} parameter {parameter.name} {where}"
        if parameter.default is parameter.empty:
            if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                yield f"python {path} needs {parameter.name}"
        elif isinstance(parameter.default, bool | int | float | str | None):
            yield f"python {path} parameter {parameter.name} default {parameter.default!r}"
        else:
            yield f"python {path} parameter {parameter.name} has a default"


def thing(path, value):
    yield f"python {path}"
    if inspect.isroutine(value):
        yield from signature(path, value)
    elif isinstance(value, enum.EnumMeta):
        yield from (f"python {path}.{name} = {member.value!r}" for name, member in value.__members__.items())
    elif inspect.isclass(value):
        if inspect.isfunction(value.__init__):
            yield from signature(path, value)
        yield from (f"python {path} needs method {name}" for name in getattr(value, "__abstractmethods__", ()))
        ours = [base for base in value.__mro__ if base.__module__.startswith("c4_")]
        for name in {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}:
            if not name.startswith("_"):
                member = getattr(value, name, None)
                yield from thing(f"{path}.{name}", member if inspect.isfunction(member) else None)


def python():
    for path, names in PYTHON.items():
        module = import_module(path)
        for name in names.split() or [name for name in vars(module) if not name.startswith("_")]:
            value = getattr(module, name)
            defined = inspect.isclass(value) or inspect.isroutine(value)
            if inspect.ismodule(value) or (defined and not value.__module__.startswith("c4_")):
                continue
            if "--own" in sys.argv and not (names or name in own_names(module)):
                continue
            yield from thing(f"{path}.{name}", value)


def own_names(module):
    """A release promises what a module defines. Later, the module may just as well import it from a new home."""
    found = re.findall(r"(?m)^(?:class |def )?(\w+)(?:[(:]| =)", inspect.getsource(module))
    return getattr(module, "__all__", found)


def main():
    root = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_STATE_HOME=folder, XDG_DATA_HOME=folder, ROS_LOG_DIR=folder)
        facts = {*nodes(root, Path(folder)), *programs(), *executables(root), *interfaces(root), *page(), *python()}
    print(*sorted(fact.replace(str(root), "ROOT").replace(folder, "TMP") for fact in facts), sep="\n")


if __name__ == "__main__":
    main()
