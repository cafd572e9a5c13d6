"""Vision that reads one pixel of each hole of a blue board. To make it yours, change `read`."""

from contextlib import suppress

import rclpy
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import Image

from c4_interfaces.msg import Board, BoardView, GameState
from c4_rules import GAMES

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
ROWS, COLUMNS = GAMES["connect4"].rows, GAMES["connect4"].columns
# For each row of the simulated C3's board: the x of its first hole in the picture, the x of its last, and their y.
HOLES = ((204, 371, 246), (206, 370, 269), (208, 370, 291), (210, 369, 313), (212, 368, 334), (214, 367, 354))
STEADY_FRAMES = 4  # a falling chip is not a move
NO_CAMERA_AFTER = 2.0  # s


def read(image: Image) -> tuple[list[int], list[int]]:
    """Every cell, top row first, and the indices of those that something hides."""

    def pixel(row: int, column: float) -> bytes:
        left, right, y = HOLES[row]
        x = round(left + (right - left) * column / (COLUMNS - 1))
        start = y * image.step + 3 * x
        return bytes(image.data[start : start + 3])

    cells, covered = [], []
    for index in range(ROWS * COLUMNS):
        row, column = divmod(index, COLUMNS)
        blue, green, red = pixel(row, column)
        cells.append(Board.EMPTY if red < blue + 100 else Board.YELLOW if green > red / 2 else Board.RED)
        blue, green, red = pixel(row, column + 0.5)  # the frame beside the hole
        if blue < red + 50:
            covered.append(index)
    return cells, covered


class Vision(Node):
    def __init__(self) -> None:
        super().__init__("vision")
        self.view = BoardView(game="connect4", status=BoardView.SETTLING)
        self.recent: list[list[int]] = []
        self.seen_at = self.get_clock().now()
        self.views = self.create_publisher(BoardView, "board", 1)
        self.create_subscription(Image, "camera/image_raw", self.look, 1)
        self.create_subscription(GameState, "game/state", self.follow, LATCHED)
        self.create_timer(0.25, self.beat)

    def follow(self, state: GameState) -> None:
        if state.game in ("connect4", "popout"):  # they share a board; the game ignores a view of another game
            self.view.game = state.game

    def look(self, image: Image) -> None:
        view = self.view
        view.header, self.seen_at = image.header, self.get_clock().now()
        if (image.encoding, image.width, image.height) != ("bgr8", 640, 480):
            view.status, view.reason = BoardView.UNREADABLE, "the example reads only bgr8 pictures of 640 x 480"
        else:
            cells, covered = read(image)
            self.recent = [] if covered else [cells, *self.recent][:STEADY_FRAMES]
            view.status, view.reason = BoardView.COVERED if covered else BoardView.SETTLING, ""
            view.covered_cells = covered
            if self.recent == [cells] * STEADY_FRAMES:
                view.status, view.board = BoardView.STEADY, Board(rows=ROWS, columns=COLUMNS, cells=cells)
        self.views.publish(view)

    def beat(self) -> None:
        """With no pictures the game must still hear from vision, and must not trust the old board."""
        if (self.get_clock().now() - self.seen_at).nanoseconds > NO_CAMERA_AFTER * 1e9:
            self.view.status = BoardView.NO_CAMERA
        self.views.publish(self.view)


def main() -> None:
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Vision())


if __name__ == "__main__":
    main()
