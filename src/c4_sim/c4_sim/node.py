"""Starts the simulator's node, once OpenGL has been chosen: MuJoCo must not be imported before that."""

from importlib.util import find_spec

from rclpy.node import Node

from c4_graph.errors import UsageError
from c4_graph.run import run
from c4_sim.rendering import opengl


def sim() -> Node:
    if find_spec("mujoco") is None:
        raise UsageError("the simulator needs MuJoCo; install it with: pip install mujoco")
    opengl.choose()
    from c4_sim.ros.sim_node import SimNode

    return SimNode()


def main() -> None:
    run(sim, picture_mb=2, shared_memory=False)


if __name__ == "__main__":
    main()
