"""Prints what changes on the graph, for a test that cannot join it. Run it only inside a network namespace."""

import os

from c4_bringup.environment import ros_environment
from c4_graph.node import C4Node
from c4_graph.qos import LATCHED
from c4_graph.run import run
from c4_interfaces.msg import ArmState, GameState, SimState


class WatchNode(C4Node):
    def __init__(self):
        super().__init__("watch")
        self.said = {}
        self.tell(ArmState, "arm/state", lambda arm: f"arm {arm.phase if arm.busy else 'idle'}")
        self.tell(GameState, "game/state", lambda game: f"game {game.phase} {game.ply}")
        self.tell(SimState, "sim/state", lambda sim: f"chips {sum(map(bool, sim.board.cells)) + sim.stray_chips}")

    def tell(self, kind, topic, words):
        def heard(message):
            if self.said.get(topic) != words(message):
                self.said[topic] = words(message)
                print(words(message), flush=True)

        self.create_subscription(kind, topic, heard, LATCHED)


if __name__ == "__main__":
    os.environ.update(ros_environment(lan=True))
    run(WatchNode)
