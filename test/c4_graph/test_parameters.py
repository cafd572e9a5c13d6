from dataclasses import dataclass
from typing import Annotated

import pytest
import rclpy
from rcl_interfaces.msg import Parameter, ParameterEvent, ParameterValue
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from c4_graph.errors import UsageError
from c4_graph.node import C4Node
from c4_graph.parameters import declare_settings, refuse_unknown
from c4_graph.settings import about


@dataclass(frozen=True)
class Settings:
    url: Annotated[str, about("The stream", shown=lambda url: url.rpartition("@")[2])] = ""
    tries: Annotated[int, about("How often to try", 1, 20, live=True)] = 3


@pytest.fixture
def make(domain):
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    yield lambda *given: C4Node("ours", cli_args=["--ros-args", *(word for each in given for word in ("-p", each))])
    rclpy.shutdown()


def test_a_node_knows_what_it_was_given_and_refuses_a_misspelling(make):
    node = make("trys:=2", "arm.pins:=[1, 2]", "use_sim_time:=true", "qos_overrides./a.publisher.depth:=1")
    assert node.given == {"trys": 2, "arm.pins": [1, 2], "use_sim_time": True}
    assert node.get_clock().ros_time_is_active
    declare_settings(node, Settings)
    with pytest.raises(UsageError, match=r"no parameter 'arm\.pins'; this node has .*tries, url"):
        refuse_unknown(node)


def test_a_password_is_used_but_never_published(make):
    events, listener, spinner = [], rclpy.create_node("listener"), SingleThreadedExecutor()
    listener.create_subscription(ParameterEvent, "/parameter_events", events.append, 100)
    spinner.add_node(listener)
    node = make("url:=me:secret@camera")
    assert declare_settings(node, Settings).url == "me:secret@camera"
    while "tries" not in str(events):
        spinner.spin_once()
    assert "camera" in str(events)
    assert "secret" not in str(events)
    assert node.get_parameter("url").value == "camera"


@pytest.mark.parametrize(
    ("value", "taken"),
    [
        (ParameterValue(type=2, integer_value=5), True),
        (ParameterValue(type=2, integer_value=21), False),
        (ParameterValue(type=99), False),
    ],
)
def test_a_senseless_request_is_refused_and_the_node_lives(make, value, taken):
    node, spinner = make(), SingleThreadedExecutor()
    declare_settings(node, Settings)
    spinner.add_node(node)
    client = node.create_client(SetParameters, "ours/set_parameters")
    assert client.wait_for_service(20)
    reply = client.call_async(SetParameters.Request(parameters=[Parameter(name="tries", value=value)]))
    spinner.spin_until_future_complete(reply, 20)
    assert [each.successful for each in reply.result().results] == [taken]
    assert node.get_parameter("tries").value == (5 if taken else 3)
