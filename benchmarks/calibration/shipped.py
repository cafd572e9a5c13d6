"""Measures the cameras of config/sim.yaml and config/so101.yaml again: `python -m benchmarks.calibration.shipped`."""

from dataclasses import asdict

import numpy as np
import yaml

from benchmarks.calibration import GAMES, calibrate, stepped, table_errors
from c4_bringup.options import SIMULATED_RIGS
from c4_graph import folders
from c4_sim.simulated_rig import Flaws

HEAD = "\n# Measured in the simulator by set-up's own code: python -m benchmarks.calibration.shipped\n"


def main() -> None:
    for arm, name in SIMULATED_RIGS.items():
        boards = {}
        for game in GAMES:
            with stepped(game, 0, Flaws(), arm) as rig:
                found = calibrate(rig)
                print(f"{name}, {game}: table points are up to {1000 * np.max(table_errors(rig, found)):.1f} mm out")
            boards[game] = asdict(found.cameras[0])
        path = folders.config_file(name)
        own = yaml.safe_load(text := path.read_text()).get("/**/vision", {}).get("ros__parameters", {})
        section = {"/**/vision": {"ros__parameters": own | {"calibration": boards}}}
        written = yaml.safe_dump(section, sort_keys=False, default_flow_style=None, width=120)
        path.write_text(text.partition(HEAD)[0] + HEAD + written)


if __name__ == "__main__":
    main()
