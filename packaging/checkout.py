"""What `./c4` does: brings the checkout's environment up to date, and runs `c4` in it. Standard library only.

Each step is stamped only once it has finished, so an interrupted set-up carries on at the next run.
"""

import fcntl
import hashlib
import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import entry_points
import prerequisites

ROOT = Path(__file__).resolve().parents[1]
LOWEST = os.environ.get("C4_VERSIONS") == "lowest"
BUILD = ROOT / (".build/lowest" if LOWEST else ".build")
VENV = BUILD / "venv" if LOWEST else ROOT / ".venv"
LOCK = "lowest.txt" if LOWEST else "run.txt"
PYTHON = VENV / "bin/python"
STAMPS = VENV / "c4-stamps"
LOG = BUILD / "setup.log"
COMPILED = (
    "packaging/CMakeLists.txt",
    "src/c4_interfaces/CMakeLists.txt",
    "src/c4_interfaces/[ams]*/*",
    "src/c4_brain/search/*.*",
)
DEVELOPERS_COMMANDS = {"test": "packaging/checks.py", "bench": "benchmarks/__main__.py"}
DEVELOPERS_HELP = """
only in a checkout:
    test      run the checks and the tests; with --quick, only the fast ones
    bench     measure the figures that the manual gives"""


def say(text: str) -> None:
    print(f"c4: {text}", file=sys.stderr, flush=True)


def call(*command: object) -> None:
    with LOG.open("w") as log:
        failed = subprocess.call(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=ROOT)
    if failed:
        print(*LOG.read_text(errors="replace").splitlines()[-25:], sep="\n", file=sys.stderr)
        sys.exit(f"c4: that step failed. All of its output is in {LOG}")


def once(name: str, facts: Iterable[Path | str], step: Callable[[], None]) -> None:
    """Runs the step unless it has been finished with these very facts."""
    digest = hashlib.sha256()
    for fact in facts:
        digest.update(fact.read_bytes() + bytes(fact) if isinstance(fact, Path) else fact.encode())
    stamp = STAMPS / name
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        stamp.unlink(missing_ok=True)
        step()
        STAMPS.mkdir(exist_ok=True)
        stamp.write_text(digest.hexdigest())


def make_environment(sourced: bool) -> None:
    import shutil
    import sysconfig

    python = Path(sys.executable).resolve()
    prerequisites.check_tools()
    say(f"making an environment in {VENV.relative_to(ROOT)}, on Python {sysconfig.get_python_version()}")
    shutil.rmtree(BUILD / "cmake", ignore_errors=True)
    call(python, "-m", "venv", "--clear", *(["--system-site-packages"] if sourced else []), VENV)


def install(lock: Path, sourced: bool) -> None:
    say(f"installing the packages in {lock.relative_to(ROOT)}")
    # Beside a ROS install, its own NumPy and OpenCV must stay; and a stopped pip leaves half a package.
    interrupted = STAMPS / f"{lock.stem}-started"
    how = [] if sourced else ["--no-deps", *(["--ignore-installed"] if interrupted.exists() else [])]
    interrupted.touch()
    call(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-compile", *how, "-r", lock)
    interrupted.unlink()


def build() -> None:
    prerequisites.check_tools()
    say("building the messages and the search")
    tree = BUILD / "cmake"
    call(
        "cmake",
        "-S",
        "packaging",
        "-B",
        tree,
        "-G",
        "Ninja",
        f"-DPython_EXECUTABLE={PYTHON}",
        f"-DCMAKE_INSTALL_PREFIX={VENV}",
    )
    call("cmake", "--build", tree)
    call("cmake", "--install", tree)
    sources = "".join(f"{package.parent}\n" for package in sorted(ROOT.glob("src/*/package.xml")))
    (site_packages() / "c4_checkout.pth").write_text(sources)


def site_packages() -> Path:
    return next(VENV.glob("lib/python3*/site-packages"))


def prepare(sourced: bool, develop: bool) -> None:
    BUILD.mkdir(parents=True, exist_ok=True)
    with (BUILD / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # An environment cannot be moved, nor change its Python or its ROS.
        once("environment", (str(ROOT), sys.version, str(sourced)), lambda: make_environment(sourced))
        needs = ROOT / "requirements" / ("beside-ros.txt" if sourced else LOCK)
        once("run", [needs], lambda: install(needs, sourced))
        if develop:
            tools = ROOT / "requirements/develop.txt"
            once("develop", [tools], lambda: install(tools, sourced))
        once(
            "build",
            [
                needs,
                *map(str, sorted(ROOT.glob("src/*"))),
                *sorted(path for pattern in COMPILED for path in ROOT.glob(pattern)),
            ],
            build,
        )
        groups = entry_points.declared()
        once("entry-points", [repr(groups)], lambda: entry_points.install(groups, site_packages()))


def main() -> None:
    words = sys.argv[1:]
    sourced = prerequisites.choose_ros(VENV)
    os.environ["PATH"] = f"{VENV / 'bin'}:{os.environ.get('PATH', os.defpath)}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the nodes compiles ROS anew at every start
    try:
        prepare(sourced, develop=bool(words) and words[0] in DEVELOPERS_COMMANDS)
    except KeyboardInterrupt:
        sys.exit("c4: the set-up was interrupted; the next run carries on with it")
    except OSError as error:
        sys.exit(f"c4: cannot set up in {ROOT}: {error}")
    program = ["-P", "-m", "c4_bringup", *words]
    if words[:1] in (["-h"], ["--help"]):
        status = subprocess.call([PYTHON, *program])
        print(DEVELOPERS_HELP)
        sys.exit(status)
    if words and words[0] in DEVELOPERS_COMMANDS:
        program = [str(ROOT / DEVELOPERS_COMMANDS[words[0]]), *words[1:]]
    os.execv(PYTHON, [str(PYTHON), *program])


if __name__ == "__main__":
    main()
