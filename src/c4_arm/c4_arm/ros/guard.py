"""The arm's node tells the guard where it works, and obeys it."""

from dataclasses import dataclass
from typing import Annotated

from rclpy.node import Node

from c4_arm.moves.runner import GoalRunner
from c4_arm.rig import Layout
from c4_arm.rig.working_space import working_space
from c4_graph.messages import header
from c4_graph.qos import LATCHED, NEWEST
from c4_graph.settings import about
from c4_interfaces.msg import GuardState, WorkingSpace
from c4_language import Problem


@dataclass(frozen=True)
class GuardSettings:
    guarded: Annotated[bool, about("Whether the arm waits for a guard that it has not yet heard from")] = False


class GuardLink:
    def __init__(self, node: Node, runner: GoalRunner) -> None:
        self._node, self._runner = node, runner
        self._told: Layout | None = None
        self._spaces = node.create_publisher(WorkingSpace, "arm/working_space", LATCHED)
        node.create_subscription(GuardState, "guard/state", self._hear, NEWEST)
        self.tell_space()

    def tell_space(self) -> None:
        rig, layout = self._runner.rig, self._runner.layout
        if rig.model and layout and layout is not self._told:
            self._told, points = layout, working_space(rig, layout).ravel().tolist()
            self._spaces.publish(WorkingSpace(header=header(self._node, rig.model.base_link), points=points))

    def _hear(self, state: GuardState) -> None:
        self._runner.hear_guard(state.clear, Problem.of(state.problem))
