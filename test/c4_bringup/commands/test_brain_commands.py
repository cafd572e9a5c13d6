"""`c4 solve` and `c4 bench brain`."""

import argparse
import subprocess
import sys

import pytest

from benchmarks import brain
from c4_bringup.commands import solve as solve_command
from c4_graph.errors import UsageError

BOARD = "......./......./......./......./......./RRR.YY."


def run(command, capsys, *arguments):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    status = command.run(parser.parse_args(list(map(str, arguments))))
    captured = capsys.readouterr()
    return status, [line.split() for line in captured.out.splitlines()], captured.err.splitlines()


@pytest.fixture
def solve(tmp_path, capsys):
    def solve(text, *options, encoding="utf-8"):
        (tmp_path / "positions").write_bytes(text.encode(encoding))
        return run(solve_command, capsys, tmp_path / "positions", *options)

    return solve


def test_standard_input_gives_moves_score_nodes_and_microseconds():
    command = [sys.executable, "-m", "c4_bringup", "solve", "--cold"]
    result = subprocess.run(command, input="4453 a note\n-\n", capture_output=True, text=True, check=True)
    lines = [line.split() for line in result.stdout.splitlines()]
    assert [line[:2] for line in lines] == [["4453", "-2"], ["-", "1"]]
    assert all(len(line) == 4 and int(line[2]) > 0 and int(line[3]) > 0 for line in lines)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_files_as_people_save_them(solve, encoding):
    status, lines, errors = solve("4453\t-2\r\n\r\n# a comment\r\n  3344 \r112233", encoding=encoding)
    assert (status, errors) == (0, [])
    assert [line[:2] for line in lines] == [["4453", "-2"], ["3344", "18"], ["112233", "18"]]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(solve, encoding):
    with pytest.raises(UsageError, match="save it as UTF-8"):
        solve("4453 # Zoë", "--no-book", encoding=encoding)


@pytest.mark.parametrize("text", ["", "\ufeff# only a comment\r\n\r\n"])
def test_a_file_with_no_positions_is_named(solve, text):
    status, lines, (warning,) = solve(text, "--no-book")
    assert (status, lines) == (0, [])
    assert warning.endswith("positions holds no positions")


def test_bad_lines_are_named_and_the_rest_are_solved(solve):
    floating = BOARD.replace(".", "Y", 1)
    status, lines, errors = solve(f"48\n1212121\n{floating}\n{BOARD}:Q\n{'4' * 10_000}\n{BOARD}Z\n3344\n", "--no-book")
    codes = ["illegal_move", "game_over", "floating_chip", "bad_side", "illegal_move", "bad_value"]
    assert all(
        f"line {number}: {code}" in error for number, (code, error) in enumerate(zip(codes, errors, strict=True), 1)
    )
    assert (status, [line[:2] for line in lines]) == (1, [["3344", "18"]])


def test_a_board_can_name_the_side_to_move(solve):
    _, lines, _ = solve(f"{BOARD}:R\n{BOARD}:Y\n{BOARD}\n")
    assert lines[0][1] == "19" != lines[1][1] == lines[2][1]


def test_columns_in_each_game(solve):
    assert solve("444444\n", "--columns")[1][0][4] == "-"
    assert solve("5\n", "--columns", "--game", "tictactoe")[1] == [
        ["5", "0", "-2", "0", "-2", "-", "-2", "0", "-2", "0"]
    ]
    popout = solve("112233\n", "--columns", "--game", "popout")[1][0]
    assert (len(popout), popout[4], popout[11:]) == (15, "39", ["-"] * 4)


def test_a_missing_file_is_one_sentence(tmp_path, capsys):
    with pytest.raises(UsageError, match="cannot read"):
        run(solve_command, capsys, tmp_path / "absent")


def test_the_benchmark_gives_a_ratio_and_notices_a_wrong_score(tmp_path, capsys):
    pytest.importorskip("bitbully")
    arguments = ["speed", "--sets", "L1_R1", "--positions", tmp_path]
    (tmp_path / "Test_L1_R1").write_text("3344 18\n")
    assert run(brain, capsys, *arguments)[1][-1][-1].endswith("x")
    (tmp_path / "Test_L1_R1").write_text("3344 17\n")
    with pytest.raises(UsageError, match="18, not 17"):
        run(brain, capsys, *arguments)


@pytest.mark.parametrize(("part", "word"), [("latency", "p99"), ("traps", "drew")])
def test_the_benchmarks_of_whole_games_run(capsys, part, word):
    assert word in run(brain, capsys, part, "--games", 1)[1][-1]
