"""Poses that can be reached but cannot be right are named, and their file still opens."""

import pytest

from c4_arm.rig import rig_file, schema
from c4_arm.rig.mistaught import mistakes
from support.emulated import CONFIG


def values_of(name):
    return schema.with_poses(rig_file.load(CONFIG / f"{name}.yaml")["arm"], {})


def found(values):
    rig = schema.parse(values)
    return [str(mistake) for board in rig.layouts for mistake in mistakes(rig, board)]


@pytest.mark.parametrize("name", ["epson", "grbl", "owi", "sim"])
def test_the_examples_have_none(name):
    assert found(values_of(name)) == []


@pytest.mark.parametrize(
    ("name", "copies", "said"),
    [
        ("epson", {"column_2": "column_1"}, "column_2.at is in the same place as connect4.column_1.at"),
        ("owi", {"dispenser": "column_5"}, "column_5.at is in the same place as connect4.dispenser.at"),
        ("owi", {"discard": "column_5"}, "column_5.at is in the same place as connect4.discard.at"),
        ("owi", {"column_1.over": "column_1.at"}, "column_1.over is in the same place"),
        ("owi", {"wait": "column_1.at"}, "same place as connect4.wait"),
        ("epson", {"column_2": "column_3", "column_3": "column_2"}, "column_2.at does not lie between"),
        ("grbl", {"pop_1": "pop_7", "pop_7": "pop_1"}, "pop_2.at does not lie between"),
        ("grbl", {f"pop_{n}": f"pop_{8 - n}" for n in range(1, 8)}, "from opposite ends"),
        ("owi", {"cell_7": "cell_9", "cell_9": "cell_7", "cell_1": "cell_4", "cell_4": "cell_1"}, "not lie between"),
    ],
)
def test_each_kind_is_named(name, copies, said):
    values, board = values_of(name), "tictactoe" if "cell_1" in copies else "connect4"
    values |= {
        key.replace(source, target): pose
        for target, source in copies.items()
        for key, pose in values.items()
        if key.startswith(f"{board}.{source}")
    }
    assert said in found(values)[0]


def test_a_column_that_crowds_its_neighbour():
    (mistake,) = found(values_of("grbl") | {"connect4.column_3.at": [-0.175, -0.07]})
    assert "column_4.at is much nearer to connect4.column_3.at" in mistake


def test_a_carriage_may_wait_and_pop_where_it_drops():
    values = {key: value for key, value in values_of("grbl").items() if "neutral_area" not in key}
    values |= {f"connect4.pop_{n}.at": values[f"connect4.column_{n}.at"] for n in range(1, 8)}
    assert found(values | {"home": values["connect4.column_4.at"]}) == []
