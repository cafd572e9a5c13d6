"""Who may hear a simulated rig, when DDS has not delivered the nodes' names."""

from types import SimpleNamespace

from c4_arm.drivers.ros2_control.simulator_only import UNNAMED, only_simulator_hears


def hears(*listeners):
    """Process 1 publishes sim/state and the joints."""

    def endpoints(*processes):
        return [SimpleNamespace(node_name=UNNAMED, endpoint_gid=[process] * 16) for process in processes]

    node = SimpleNamespace(
        get_publishers_info_by_topic=lambda topic: endpoints(1) if topic in ("/a/sim/state", "/a/joints") else [],
        get_subscriptions_info_by_topic=lambda topic: endpoints(*listeners),
    )
    return only_simulator_hears(node, "/a/joints", ["/a/controller"])


def test_the_simulator_is_known_without_its_name_but_a_stranger_is_waited_for():
    assert hears(1)
    assert not hears(1, 2)
