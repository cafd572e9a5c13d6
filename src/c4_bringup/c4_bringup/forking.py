"""Starts a node as a fork of `c4 play`, so that ROS and NumPy are loaded once, and their memory is shared."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
from importlib import import_module
from multiprocessing.process import BaseProcess

from setproctitle import setproctitle

from c4_bringup.graph import ANNOUNCER, NodeSpec
from c4_language import say

# What two nodes or more would each load. None of these may start a thread or open a device when it is imported.
SHARED = (
    "c4_graph.run",
    "c4_graph.diagnostics",
    "c4_graph.messages",
    "c4_graph.camera_feed",
    "c4_graph.encodings",
    "c4_geometry.messages",
    "c4_game.machine",
    "c4_game.stored",
    "asyncio",
)
MESSAGES = (
    "c4_interfaces.action",
    "c4_interfaces.msg",
    "c4_interfaces.srv",
    "diagnostic_msgs.msg",
    "geometry_msgs.msg",
    "rcl_interfaces.msg",
    "rcl_interfaces.srv",
    "sensor_msgs.msg",
    "std_msgs.msg",
    "std_srvs.srv",
    "trajectory_msgs.msg",
    "type_description_interfaces.srv",
    "visualization_msgs.msg",
)
HANDLED = (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP)  # by the supervisor
PR_SET_PDEATHSIG = 1


def preload() -> None:
    for name in SHARED:
        import_module(name)
    for name in MESSAGES:
        for kind in vars(import_module(name)).values():
            if isinstance(kind, type):
                import_module("rclpy.type_support").check_for_type_support(kind)
    str(say("rules-column", number=1))  # the first sentence loads 4 MB of tables about languages
    gc.freeze()  # a collection writes to every object that it visits, which would give each node its own copy


def start(spec: NodeSpec, environment: dict[str, str]) -> BaseProcess:
    process = multiprocessing.get_context("fork").Process(target=_run_node, args=(spec, environment), name=spec.module)
    signal.pthread_sigmask(signal.SIG_BLOCK, HANDLED)  # or the supervisor's handlers would swallow the node's first
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, HANDLED)
    return process


def _run_node(spec: NodeSpec, environment: dict[str, str]) -> None:
    os.setpgid(0, 0)  # so that Ctrl-C reaches only the supervisor, which ends the nodes in order
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)  # even after kill -9, no node is left to move an arm
    for number in HANDLED:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, HANDLED)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if spec.executable != ANNOUNCER:
        os.dup2(2, 1)
    os.environ.update(environment)
    sys.argv = [spec.module, "--ros-args"]
    for name, value in {"__ns": spec.namespace, **spec.remappings}.items():
        sys.argv += ["-r", f"{name}:={value}"]
    sys.argv += ["--params-file", str(spec.parameter_file)]  # last, since ROS names its log by what follows the last /
    setproctitle(" ".join(["python", "-m", *sys.argv]))  # `ps` shows the command that would start it alone
    import_module(spec.module).main()
