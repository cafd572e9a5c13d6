"""`./c4 test`: lint, types, the C search with warnings as errors, and all tests.

`--quick` runs lint and the fast tests of each package. Any other arguments go to pytest alone.
With C4_VERSIONS=lowest it runs the tests that lean hardest on the libraries, and no lint.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryFile
from typing import IO

from checkout import LOWEST, ROOT

PYTHON = (sys.executable, "-m")
LINT = ((*PYTHON, "ruff", "check", "."), (*PYTHON, "ruff", "format", "--check", "."))
COMPILERS = (
    ("nice", *PYTHON, "mypy"),
    ("cmake", "-S", "src/c4_brain/search", "-B", ".build/strict", "-G", "Ninja", "-DC4_WERROR=ON"),
    ("cmake", "--build", ".build/strict"),
)
# Much of the suite waits on real time. Two workers run the lanes of test/conftest.py.
EVERYTHING = ("--numprocesses=3", "--dist=loadgroup", "--max-worker-restart=0")
QUICK = (  # in test/
    "c4_geometry",
    "c4_arm/motion",
    "c4_arm/moves/test_runner.py",
    "c4_arm/moves/test_routines.py",
    "c4_brain/arena",
    "c4_brain/players/test_classics.py",
    "c4_brain/players/test_own_file.py",
    "c4_brain/test_brain_answers.py",
    "c4_bringup/test_restarts.py",
    "c4_chess/test_chess_rules.py",
    "c4_course/test_motion_lab.py::test_the_mark_is_as_the_manual_says",
    "c4_description/test_urdfs.py",
    "c4_game/machine",
    "c4_game/test_plan.py",
    "c4_graph",
    "c4_guard",
    "c4_language",
    "c4_lerobot/test_learning.py::test_nonsense_is_no_action",
    "c4_marking",
    "c4_referee",
    "c4_replay/test_replay.py::TestNoDifference",
    "c4_rules",
    "c4_setup/test_shown_poses.py",
    "c4_sim/test_faults.py",
    "c4_sim/test_pictures.py",
    "c4_sim/test_world.py",
    "c4_ui/test_access.py",
    "c4_ui/test_controls.py",
    "c4_ui/test_review.py",
    "c4_vision/test_reader.py",
    "c4_vision/test_watcher.py",
    "released",
    "test_architecture.py",
)
ON_LOWEST = (  # in test/
    "test_versions.py",
    "c4_geometry",
    "c4_guard",
    "c4_arm/motion",
    "c4_setup/test_calibration.py",
    "c4_vision/test_knocks.py",
    "c4_bringup/commands/test_arena_command.py::test_a_run_gives_tables_a_plot_and_a_csv_that_reports_the_same",
    "c4_vision/test_frames.py",
    "c4_vision/test_reader.py",
    "c4_vision/tictactoe",
    "c4_vision/test_things.py",
    "c4_sim/test_loose_pieces.py",
    "c4_chess/test_chess_rules.py",
    "c4_chess/test_chess_see.py",
    "released/test_stored_files.py",
    "c4_bringup/graph/test_play.py::test_a_game_is_played_announced_recorded_and_replayed",
)


def plan(arguments: list[str]) -> list[tuple[str, ...]]:
    if not arguments and LOWEST:
        return [(*PYTHON, "pytest", "--numprocesses=2", *(f"test/{path}" for path in ON_LOWEST))]
    if not arguments:
        return [*LINT, *COMPILERS, (*PYTHON, "pytest", *EVERYTHING)]
    if "--quick" not in arguments:
        return [(*PYTHON, "pytest", *arguments)]
    others = [word for word in arguments if word != "--quick"]
    return [*LINT, (*PYTHON, "pytest", "--numprocesses=2", "-q", *others, *(f"test/{path}" for path in QUICK))]


def run(command: tuple[str, ...], output: IO[str] = sys.stdout) -> str:
    """The command's name, if it fails."""
    shown = " ".join(word for word in command if word not in ("nice", *PYTHON)).split(f" test/{QUICK[0]} ")[0]
    print(f"== {shown}", file=output, flush=True)
    return shown if subprocess.call(command, cwd=ROOT, stdout=output, stderr=output) else ""


def main() -> int:
    commands = plan(sys.argv[1:])
    # These would leave a core idle, so they run beside the tests, and their output follows.
    with TemporaryFile("a+") as later, ThreadPoolExecutor(1) as beside:
        compiled = [beside.submit(run, command, later) for command in commands if command in COMPILERS]
        failed = [run(command) for command in commands if command not in COMPILERS]
        failed += [each.result() for each in compiled]
        later.seek(0)
        print(later.read(), end="", flush=True)
    if any(failed):
        print(f"Failed: {'; '.join(filter(None, failed))}", file=sys.stderr)
    return int(any(failed))


if __name__ == "__main__":
    sys.exit(main())
