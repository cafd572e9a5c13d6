"""The referee node: bridges the serial line to topics."""

from dataclasses import dataclass
from queue import SimpleQueue
from typing import Annotated, Literal

from std_srvs.srv import Trigger

from c4_graph import messages
from c4_graph.checks import ignore
from c4_graph.clock import every, now
from c4_graph.diagnostics import Diagnostics
from c4_graph.errors import UsageError
from c4_graph.node import C4Node
from c4_graph.parameters import declare_journal, declare_settings
from c4_graph.qos import EVENTS, LATCHED
from c4_graph.run import run
from c4_graph.settings import about
from c4_interfaces.msg import MoveReport, RefereeEvent, RefereeState, SerialBytes
from c4_language import Problem, say
from c4_referee.bridge import Bridge
from c4_referee.codec import TURN_LIMIT, Frame, Game, spell
from c4_referee.line import Line, Link
from c4_referee.machine import Machine
from c4_referee.state import Event
from c4_rules import COLOUR_NAMES, Move, rules_for

HEARTBEAT = 0.25  # s


@dataclass(frozen=True)
class Settings:
    port: Annotated[
        str, about("The serial port to the referee's computer: a device, a pseudo-terminal or a pyserial URL")
    ] = ""
    game: Annotated[Game, about("The game to play, which the serial protocol cannot name")] = "connect4"
    colour: Annotated[Literal["red", "yellow"], about("The colour of the robot's chips")] = "red"
    column_one: Annotated[
        Literal["right", "left"],
        about("The end of the board, in the camera's picture, that the robot sends as column 1"),
    ] = "right"
    facing: Annotated[bool, about("Whether the opponent faces the robot, so its column 1 is the robot's 7")] = True
    turn_limit: Annotated[float, about("The time allowed for a move", 1, 3600, "s")] = TURN_LIMIT


class RefereeNode(C4Node):
    def __init__(self) -> None:
        super().__init__("referee")
        settings = declare_settings(self, Settings)
        if not settings.port:
            raise UsageError("port is empty; name the serial port to the referee's computer, such as /dev/ttyUSB0")
        self._turn_limit = settings.turn_limit
        frame = Frame(settings.column_one == "right", settings.facing)
        machine = Machine(rules_for(settings.game), COLOUR_NAMES[settings.colour], frame)
        self._bridge = Bridge(machine, settings.port, declare_journal(self), last_game_id=messages.fresh_game_id())
        self._news: SimpleQueue[bytes | Link] = SimpleQueue()
        self._wake = self.create_guard_condition(self._on_news)
        self._line = Line(settings.port, self._tell)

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
        if self._bridge.restarted:
            self._line.start()
        else:
            self._line.open()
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
            self._rx.publish(SerialBytes(header=messages.header(self), data=list(received)))
        if sent:
            self._tx.publish(SerialBytes(header=messages.header(self), data=[sent.byte]))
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
        if not self._bridge.resend():
            down = self._bridge.link_problem
            return messages.refuse_trigger(response, down.words if down else say("referee-nothing-to-resend"))
        response.success, response.message = True, f"Sending {spell(self._bridge.state.last_byte)} again."
        self._on_news()
        return response

    def _publish_event(self, event: Event) -> None:
        message = RefereeEvent(
            header=messages.header(self),
            game_id=event.game_id,
            ply=event.ply,
            kind=event.meaning.value,
            wire_byte=event.byte,
            move=messages.move_message(event.move),
            problem=messages.problem_message(event.problem),
        )
        self._events.publish(message)

    def _publish_state(self) -> None:
        bridge, state = self._bridge, self._bridge.state
        problem = bridge.problem(now(self), self._turn_limit)
        message = RefereeState(
            header=messages.header(self),
            game_id=state.published_id,
            game=bridge.machine.rules.name,
            robot_colour=int(bridge.machine.colour),
            phase=state.phase.published,
            board=messages.board_message(state.position.board),
            to_move=int(state.position.to_move),
            ply=state.position.ply,
            history=[messages.turn_message(turn) for turn in state.history],
            turn_elapsed=bridge.elapsed(now(self)),
            turn_limit=self._turn_limit,
            connected=bridge.connected,
            delivery=state.delivery.value,
            last_byte=state.last_byte,
            problem=messages.problem_message(problem),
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
    run(RefereeNode, shared_memory=False)


if __name__ == "__main__":
    main()
