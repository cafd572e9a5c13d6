"""For the tests of bags: a game's messages without a graph, and copies of bags as another recorder would write them."""

from functools import cache
from pathlib import Path

from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import StoragePlugin, Writer
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from c4_bringup.cli import COMMANDS, dispatch
from c4_game import events, stored
from c4_game.machine import step
from c4_game.machine.decisions import decisions
from c4_game.recording.frames import Frame
from c4_game.recording.recorder import Recorder
from c4_game.recording.topics import BOARD, EVENTS, SECOND
from c4_game.state import Arm, Settings, Sight, View, opening
from c4_graph.messages import board_message
from c4_interfaces.msg import BoardView, GameEvent
from c4_rules import Colour

SHIPPED = Path(__file__).parents[1] / "bags"
START = 1_700_000_000 * SECOND


def replay(capsys, *words):
    """The exit status, standard output and standard error of `c4 replay`."""
    status = dispatch("c4", COMMANDS, ["replay", *map(str, words)])
    return status, *capsys.readouterr()


def stamped(time):
    header = Header()
    header.stamp.sec, header.stamp.nanosec = divmod(time, SECOND)
    return header


def image(picture, time):
    height, width = picture.shape[:2]
    message = Image(header=stamped(time), height=height, width=width, encoding="bgr8", step=3 * width)
    message.data.frombytes(picture.tobytes())
    return message


class Script:
    """The real state machine, which sends what the game node would. The robot is red, and the person starts."""

    def __init__(self, send, game_id=1, now=START):
        self.send, self.now = send, now
        self.state = opening(Settings(level="easy"), game_id)
        self.moves = ""
        self.checkpoint()
        self.feed(events.ArmSaid(Arm(holding=True, chips=21)))
        self.show("")
        self.feed(events.Silence(frozenset()))

    def checkpoint(self):
        self._publish(self.state, events.Checkpoint(self.state), [])

    def feed(self, event):
        self.now += SECOND // 100
        before, (self.state, commands) = self.state, step(self.state, event, self.now / SECOND)
        self._publish(before, event, decisions(before, self.state, commands))
        if self.state.game_id != before.game_id:
            self.checkpoint()

    def show(self, moves, sight=Sight.STEADY, covered=()):
        self.moves = moves
        board = self.state.rules.position_after(moves, Colour.YELLOW).board
        self.feed(events.Saw(View(sight, board, frozenset(covered), game="connect4")))

    def play(self, moves):
        for move in moves:
            if self.state.robots_turn:
                answer = self.state.rules.parse_move(self.state.position, move)
                self.feed(events.Answered(self.state.game_id, self.state.position.ply, answer, level="scripted"))
                self.feed(events.ArmFinished(self.state.job.goal, released=True))
            self.show(self.moves + move)

    def _publish(self, before, event, decided):
        kind, fields = stored.encode(event)
        message = GameEvent(game_id=before.game_id, ply=before.position.ply, kind=kind, fields=fields)
        message.header, message.time, message.decisions = stamped(self.now), self.state.now, decided
        self.send(message)


class Studio(Script):
    """The same, straight into a recorder."""

    def __init__(self, folder, **options):
        self.folder = folder
        self.restart()
        super().__init__(lambda message: self.hear(EVENTS, message), **options)

    def restart(self):
        self.recorder = Recorder(self.folder)

    def hear(self, topic, message):
        self.recorder.hear(topic, message, self.now)

    def wait(self, seconds=0.4):
        self.now += int(seconds * SECOND)
        self.recorder.flush(self.now)

    def film(self, picture, status="steady", frames=1, view_first=False, colours=()):
        """Frames at 15 Hz, each with vision's word on it."""
        for _ in range(frames):
            self.now += SECOND // 15
            board = board_message(self.state.view.board)
            view = BoardView(header=stamped(self.now), game="connect4", status=status, board=board, colours=colours)
            if view_first:
                self.hear(BOARD, view)
            self.recorder.see(Frame(self.now, self.now, lambda time=self.now: image(picture, time)))
            if not view_first:
                self.hear(BOARD, view)

    @property
    def bags(self):
        return sorted(self.folder.directory.iterdir()) if self.folder.directory.is_dir() else []


def read(bag):
    """Each message's topic, time and fields, by rosbags alone."""
    with AnyReader([bag]) as reader:
        return [(each.topic, time, reader.deserialize(data, each.msgtype)) for each, time, data in reader.messages()]


@cache
def shipped(name):
    return tuple(read(SHIPPED / name))


@cache
def types_in(name):
    with AnyReader([SHIPPED / name]) as reader:
        return reader.typestore


def write(bag, messages, store, storage=StoragePlugin.MCAP):
    with Writer(bag, version=9, storage_plugin=storage) as writer:
        connections = {}
        for topic, time, message in messages:
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, message.__msgtype__, typestore=store)
            writer.write(connections[topic], time, store.serialize_cdr(message, message.__msgtype__))
    return bag
