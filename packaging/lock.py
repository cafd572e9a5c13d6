"""Rewrites requirements/run.txt, develop.txt and lowest.txt from pyproject.toml. It needs `uv` on the PATH."""

import subprocess
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HEADER = "# Written by packaging/lock.py.\n"
# PyPI has no wheel of Ubuntu's Matplotlib for Python 3.12, so there the first release that has one stands in.
STAND_INS = {
    "matplotlib==3.6.3": ["matplotlib==3.6.3; python_version<'3.12'", "matplotlib==3.7.3; python_version>='3.12'"]
}


def resolve(wanted: list[str], *options: str) -> list[str]:
    command = [
        "uv",
        "pip",
        "compile",
        "-",
        "--quiet",
        "--no-header",
        "--no-annotate",
        "--python-version=3.11",
        *options,
    ]
    return subprocess.run(
        command, input="\n".join(wanted), text=True, stdout=subprocess.PIPE, check=True
    ).stdout.splitlines()


def lowest(wanted: list[str], locked: list[str]) -> list[str]:
    """Each library at the lowest version that pyproject.toml allows, beside the same ROS as in `locked`."""
    floors = [line.replace(">=", "==") for line in wanted]
    pins = [pin for line in floors for pin in STAND_INS.get(line, [line])]
    return resolve([*pins, *(line for line in locked if line.startswith("ros-"))], "--universal")


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    groups = project["dependency-groups"]
    generators = [name for name in project["build-system"]["requires"] if not name.startswith("scikit-build")]
    wanted = [*project["project"]["dependencies"], *generators, *groups["build"]]
    run, develop = ROOT / "requirements/run.txt", ROOT / "requirements/develop.txt"
    locked = resolve(wanted)
    run.write_text(HEADER + "".join(f"{line}\n" for line in locked))
    more = resolve([*wanted, *groups["dev"]], f"--constraint={run}")
    develop.write_text(HEADER + "".join(f"{line}\n" for line in more if line not in locked))
    (ROOT / "requirements/lowest.txt").write_text(HEADER + "".join(f"{line}\n" for line in lowest(wanted, locked)))


if __name__ == "__main__":
    main()
