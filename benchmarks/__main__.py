"""What `./c4 bench` runs."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])  # the checkout, in place of this folder
    from benchmarks import SUBCOMMANDS
    from c4_bringup.cli import main

    main("c4 bench", SUBCOMMANDS)
