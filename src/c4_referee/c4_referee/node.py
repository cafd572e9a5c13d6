"""The referee node: bridges the serial line to topics."""

from queue import SimpleQueue

from rclpy.node import Node
from std_srvs.srv import Trigger

from c4_graph.checks import ignore
from c4_graph.clock import every, now
from c4_graph.diagnostics import Diagnostics
from c4_graph.errors import UsageError
from c4_graph.messages import board_message, fresh_game_id, header, move_message, problem_message, turn_message
from c4_graph.parameters import declare, declare_journal
from c4_graph.qos import EVENTS, LATCHED
from c4_graph.run import run
from c4_interfaces.msg import MoveReport, RefereeEvent, RefereeState, SerialBytes
from c4_referee.bridge import Bridge
from c4_referee.codec import GAMES, TURN_LIMIT, Frame, spell
from c4_referee.line import Line, Link
from c4_referee.machine import Machine
from c4_referee.state import Event, Problem
from c4_rules import COLOUR_NAMES, Move, rules_for

HEARTBEAT = 0.25  # s


class RefereeNode(Node):
    def __init__(self) -> None:
        super().__init__("referee")
        port = declare(
            self, "port", "", "The serial port to the referee's computer: a device, a pseudo-terminal or a pyserial URL"
        )
        if not port:
            raise UsageError("port is empty; name the serial port to the referee's computer, such as /dev/ttyUSB0")
        game = declare(
            self, "game", "connect4", "The game to play, which the serial protocol cannot name", choices=GAMES
        )
        colour = declare(self, "colour", "red", "The colour of the robot's chips", choices=list(COLOUR_NAMES))
        column_one = declare(
            self,
            "column_one",
            "right",
            "The end of the board, in the camera's picture, that the robot sends as column 1",
            choices=("right", "left"),
        )
        facing = declare(self, "facing", True, "The opponent faces the robot, so its column 1 is the robot's column 7")
        self._turn_limit = declare(self, "turn_limit", TURN_LIMIT, "Seconds allowed for a move", limits=(1.0, 3600.0))

        machine = Machine(rules_for(game), COLOUR_NAMES[colour], Frame(column_one == "right", facing))
        self._bridge = Bridge(machine, port, declare_journal(self), last_game_id=fresh_game_id())
        self._news: SimpleQueue[bytes | Link] = SimpleQueue()
        self._wake = self.create_guard_condition(self._on_news)
        self._line = Line(port, self._tell)

        self._diagnostics = Diagnostics(self)
        self._states = self.create_publisher(RefereeState, "referee/state", LATCHED)
        self._events = self.create_publisher(RefereeEvent, "referee/events", EVENTS)
        self._rx = self.create_publisher(SerialBytes, "referee/rx", EVENTS)
        self._tx = self.create_publisher(SerialBytes, "referee/tx", EVENTS)
        self.create_subscription(MoveReport, "referee/move", self._on_move, EVENTS)
        self.create_service(Trigger, "referee/resend", self._on_resend)
        every(self, HEARTBEAT, self._beat)

    def start(self) -> None:
        # A port that never worked is a mistake to report; one that did is a pulled cable to wait for.
        self._line.open(checkup=self._bridge.restarted)
        self._bridge.keep()

    def close(self) -> None:
        self._line.close()
        while not self._news.empty():  # read from the port, so only the journal can pass it on
            if isinstance(news := self._news.get(), bytes):
                self._bridge.receive(news, now(self))

    def _beat(self) -> None:
        if self._bridge.unwritten:
            self._bridge.keep()
            self._on_news()  # a byte may have been waiting for room on the disk
        else:
            self._publish_state()

    def _tell(self, news: bytes | Link) -> None:
        """Runs on the line's thread."""
        self._news.put(news)
        self._wake.trigger()

    def _on_news(self) -> None:
        """Takes in all that the line has brought before writing, because an N or R cancels a pending byte."""
        received = b""
        for _ in range(self._news.qsize()):
            if isinstance(news := self._news.get(), Link):
                self._bridge.link_problem = news.problem
            else:
                received += news
        events = self._bridge.receive(received, now(self))
        sent = self._bridge.deliver(self._line.write, now(self))
        self._publish_state()  # first, since the game acts on it
        if received:
            self._rx.publish(SerialBytes(header=header(self), data=list(received)))
        if sent:
            self._tx.publish(SerialBytes(header=header(self), data=[sent.byte]))
            events.append(sent)
        for event in events:
            self._publish_event(event)

    def _on_move(self, report: MoveReport) -> None:
        try:
            move = Move.of(report.move)
        except ValueError:
            ignore(self, "referee/move", f"no move is of kind {report.move.kind}")
            return
        self._bridge.report(report.game_id, report.ply, move, now(self))
        self._on_news()

    def _on_resend(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        if not self._news.empty():
            self._on_news()  # the opponent may just have answered
        response.success = self._bridge.resend()
        if response.success:
            response.message = f"Sending {spell(self._bridge.state.last_byte)} again."
            self._on_news()
        elif self._bridge.link_problem:
            response.message = self._bridge.link_problem.text
        else:
            response.message = "There is nothing to resend: the last move on the line is not ours."
        return response

    def _publish_event(self, event: Event) -> None:
        message = RefereeEvent(
            header=header(self),
            game_id=event.game_id,
            ply=event.ply,
            kind=event.meaning.value,
            wire_byte=event.byte,
            move=move_message(event.move),
            problem=problem_message(event.problem),
        )
        self._events.publish(message)

    def _publish_state(self) -> None:
        bridge, state = self._bridge, self._bridge.state
        problem = bridge.problem(now(self), self._turn_limit)
        message = RefereeState(
            header=header(self),
            game_id=state.published_id,
            game=bridge.machine.rules.name,
            robot_colour=int(bridge.machine.colour),
            phase=state.phase.published,
            board=board_message(state.position.board),
            to_move=int(state.position.to_move),
            ply=state.position.ply,
            history=[turn_message(turn) for turn in state.history],
            turn_elapsed=bridge.elapsed(now(self)),
            turn_limit=self._turn_limit,
            connected=bridge.connected,
            delivery=state.delivery.value,
            last_byte=state.last_byte,
            problem=problem_message(problem),
        )
        self._states.publish(message)
        self._diagnose(problem)

    def _diagnose(self, problem: Problem | None) -> None:
        values = {"port": self._line.name, "phase": self._bridge.state.phase.published}
        if problem is None:
            self._diagnostics.ok("connected", **values)
        else:
            report = self._diagnostics.warn if self._bridge.connected else self._diagnostics.error
            report(problem.code, problem.text, **values)


def main() -> None:
    run(RefereeNode)


if __name__ == "__main__":
    main()
