"""Finds the files that a package installed outside its Python code."""

import sys
from contextlib import suppress
from pathlib import Path

from ament_index_python import PackageNotFoundError, get_package_prefix


def installed(package: str, path: str) -> Path | None:
    """`path` is from the package's prefix, such as share/c4_bringup/config/sim.yaml."""
    # The ament index knows only what has been sourced. pip's prefix is above this file, and a checkout's is .venv.
    prefixes = [*Path(__file__).parents, Path(sys.prefix)]
    with suppress(PackageNotFoundError, OSError):
        prefixes.insert(0, Path(get_package_prefix(package)))
    return next((prefix / path for prefix in prefixes if (prefix / path).is_file()), None)
