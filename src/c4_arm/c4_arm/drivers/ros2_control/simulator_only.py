"""Keeps a simulated rig, which arms itself, away from a real robot that uses the same topics."""

from collections.abc import Iterable
from typing import Any

from c4_arm.drivers.interface import DriverFault
from c4_language import say

SIMULATOR = "sim"  # its node's name
UNNAMED = "_NODE_NAME_UNKNOWN_"  # DDS has found the endpoint, and not yet its node


def only_simulator_hears(node: Any, joint_states: str, controllers: Iterable[str]) -> bool:
    """False while that is not yet known. A real controller is a node with the name of its topics' folder."""
    # A node's name can fail to arrive at all, so the simulator is also known as the process that publishes sim/state.
    simulators = set(map(_process, node.get_publishers_info_by_topic(f"{joint_states.rpartition('/')[0]}/sim/state")))

    def owners(endpoints: Iterable[Any]) -> set[str]:
        return {SIMULATOR if _process(info) in simulators else info.node_name for info in endpoints}

    measuring = owners(node.get_publishers_info_by_topic(joint_states))
    real, names = measuring - {SIMULATOR, UNNAMED}, set(measuring)
    for controller in controllers:
        listening = owners(node.get_subscriptions_info_by_topic(f"{controller}/joint_trajectory"))
        real |= listening & {controller.rpartition("/")[2]}
        names |= listening
    if real:
        raise DriverFault(say("driver-ros-real-robot", node=min(real)))
    return UNNAMED not in names


def _process(endpoint: Any) -> bytes:
    return bytes(endpoint.endpoint_gid[:12])  # DDS's GUID prefix, which a participant's endpoints share
