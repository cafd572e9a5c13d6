"""`c4 sheet`: writes the sheet that set-up calibrates a camera with."""

import argparse
from pathlib import Path

from c4_geometry.sheet import PAPERS, pdf
from c4_graph.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, default=Path("sheet.pdf"), help="a new file (default: sheet.pdf)")
    parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), default="a4", help="its size (default: a4)")


def run(args: argparse.Namespace) -> int:
    try:
        with args.file.open("xb") as file:
            file.write(pdf(args.paper))
    except OSError as error:
        raise UsageError(f"cannot write {args.file}: {error.strerror}") from None
    print(f"Print {args.file} on matt paper. See docs/setup.md.")
    return 0
