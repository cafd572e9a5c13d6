"""c4 on the oldest libraries that it allows. `C4_VERSIONS=lowest ./c4 test` runs this there."""

import os
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[1]
UBUNTU_24_04 = {  # what each key of a package.xml installs, under its name on PyPI
    "python3-aiohttp": ("aiohttp", "3.9.1"),
    "python3-matplotlib": ("matplotlib", "3.6.3"),
    "python3-numpy": ("numpy", "1.26.4"),
    "python3-opencv": ("opencv-python-headless", "4.6.0.66"),
    "python3-pil": ("pillow", "10.2.0"),
    "python3-psutil": ("psutil", "5.9.8"),
    "python3-scipy": ("scipy", "1.11.4"),
    "python3-serial": ("pyserial", "3.5"),
    "python3-tqdm": ("tqdm", "4.66.2"),
    "python3-yaml": ("pyyaml", "6.0.1"),
    "urdfdom_py": ("urdfdom-py", "1.2.1"),
}
IMPORT_EACH = """
import importlib, sys
for name in sys.argv[1:]:
    try:
        importlib.import_module(name)
    except Exception as error:
        if not isinstance(error, ModuleNotFoundError) or error.name not in ("torch", "launch", "launch_ros"):
            print(name, repr(error))
"""


def requirements(file):
    lines = (ROOT / "requirements" / file).read_text().splitlines()
    return [Requirement(line) for line in lines if line and not line.startswith("#")]


def versions(wanted, operator):
    pins = ((each.name, one) for each in wanted for one in each.specifier if one.operator == operator)
    return {canonicalize_name(name): Version(one.version) for name, one in pins}


def lowest_allowed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return versions(map(Requirement, project["dependencies"]), ">=")


def test_every_module_imports():
    """But for training and the launch file, whose libraries have no place in a checkout's environment."""
    files = [path.relative_to(package) for package in ROOT.glob("src/*") for path in package.glob("c4_*/**/*.py")]
    names = [
        ".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files if path.stem != "__main__"
    ]
    assert "c4_vision.connect4.spots" in names
    done = subprocess.run([sys.executable, "-c", IMPORT_EACH, *names], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stdout + done.stderr


def test_what_rosdep_installs_is_the_lowest_version_allowed():
    depends = (each for path in ROOT.glob("src/*/package.xml") for each in ElementTree.parse(path).iter("exec_depend"))
    assert {each.text for each in depends if each.text.startswith("python3-")} <= set(UBUNTU_24_04)
    assert {(name, Version(number)) for name, number in UBUNTU_24_04.values()} <= lowest_allowed().items()


def test_a_raspberry_pi_may_keep_nothing_older():
    assert versions(requirements("beside-ros.txt"), ">=").items() <= lowest_allowed().items()


def test_the_lowest_versions_allowed_are_the_ones_locked():
    python = {"python_version": "3.11", "python_full_version": "3.11.0"}
    locked = [each for each in requirements("lowest.txt") if not each.marker or each.marker.evaluate(python)]
    assert lowest_allowed().items() <= versions(locked, "==").items(), "run packaging/lock.py"


@pytest.mark.skipif(os.environ.get("C4_VERSIONS") != "lowest", reason="these are the usual versions")
def test_the_lowest_versions_are_the_ones_that_run():
    locked = versions((each for each in requirements("lowest.txt") if not each.marker or each.marker.evaluate()), "==")
    assert {name: Version(version(name)) for name in locked} == locked
