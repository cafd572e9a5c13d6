"""Vision alone says when the camera is missing."""

from c4_graph.qos import NEWEST
from c4_interfaces.msg import BoardView, GameEvent


def test_the_game_does_not_call_a_repeated_view_a_missing_camera(probe):
    events = probe.listen(GameEvent, "game/events")
    views, sent = probe.node.create_publisher(BoardView, "board", NEWEST), []
    view = BoardView(game="connect4", status=BoardView.COVERED)
    probe.node.create_timer(0.1, lambda: sent.append(views.publish(view)))
    probe.start("c4_game.node")

    def heard(status):
        return any(event.kind == "Saw" and f'"{status}"' in event.fields for event in events)

    probe.until(lambda: heard("covered"), "the first view")
    sent.clear()
    probe.until(lambda: len(sent) > 15, "repeats under the same stamp")
    view.status, view.header.stamp.sec = BoardView.DARK, 1
    probe.until(lambda: heard("dark"), "the next view")
    assert not heard("no_camera")
