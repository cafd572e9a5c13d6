"""The manual's pin tables say what the examples in config/ say."""

import re
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]


def example(name, node):
    return yaml.safe_load((ROOT / "config" / name).read_text())[f"/**/{node}"]["ros__parameters"]


def pins(page, row):
    (line,) = [line for line in (ROOT / "docs" / page).read_text().splitlines() if line.startswith(f"| {row}")]
    return re.findall(r"\b[AD]\d+\b", line)


def test_the_owi_table_has_the_examples_pins():
    owi = example("owi.yaml", "arm")["owi"]
    columns = [[*owi[key], owi["gripper"][key]] for key in ("enable", "forward", "reverse", "potentiometer")]
    for motor, *digital, analog in zip(("Base", "Shoulder", "Elbow", "Wrist", "Gripper"), *columns, strict=True):
        assert pins("drivers.md", motor) == [*(f"D{pin}" for pin in digital), f"A{analog}"]


def test_the_servo_table_has_the_examples_pin():
    assert pins("drivers.md", "Signal") == [f"D{example('epson.yaml', 'arm')['servo']['pin']}"]


def test_the_switches_table_has_the_examples_pins():
    assert pins("drivers.md", "Arduino pin") == [f"D{pin}" for pin in example("switches.yaml", "switches")["pins"]]
