"""Starts the whole robot, as c4_bringup.graph describes it. The arguments are the options of `c4 play`."""

import atexit
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, LogInfo, OpaqueFunction, Shutdown, TimerAction
from launch_ros.actions import Node

from c4_bringup import graph, options
from c4_bringup.restarts import Restarts


def _node(spec: graph.NodeSpec, environment: dict[str, str], restarts: Restarts, delay: float = 0.0) -> Node:
    """launch's own `respawn` would neither back off nor give up."""
    due = time.monotonic() + delay

    def on_exit(event: Any, context: LaunchContext) -> list[Action]:
        if context.is_shutdown:
            return []
        verdict = restarts.judge(event.returncode, time.monotonic() - due)
        said = [LogInfo(msg=verdict.text)] if verdict.text else []
        if verdict.delay is None:
            why = f"{spec.executable} cannot run" if verdict.status else "the games are over"
            return [*said, Shutdown(reason=why)]
        return [*said, TimerAction(period=verdict.delay, actions=[_node(spec, environment, restarts, verdict.delay)])]

    return Node(
        package=spec.package,
        executable=spec.executable,
        namespace=spec.namespace,
        parameters=[spec.parameter_file],
        remappings=list(spec.remappings.items()),
        additional_env=environment,
        output="screen",
        on_exit=on_exit,
    )


def _nodes(context: LaunchContext) -> list[Node]:
    chosen = options.parse(context.launch_configurations)
    folder = Path(tempfile.mkdtemp(prefix="c4-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return [_node(spec, graph.environment(chosen), Restarts(spec)) for spec in graph.describe(chosen, folder)]


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, default, _, text in options.described()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=_nodes)])
