"""Measures the cameras of config/sim.yaml and config/so101.yaml again: `python -m benchmarks.calibration.shipped`."""

import re
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import yaml

from benchmarks.calibration import GAMES, calibrate, stepped, table_errors
from c4_arm.rig.rig_file import load, load_rig
from c4_bringup.options import SIMULATED_RIGS
from c4_geometry.calibration import Calibration
from c4_graph import folders, settings
from c4_setup.devices.board_camera import BoardCamera
from c4_setup.poses.survey import survey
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
        note_boards(arm, path)


def note_boards(arm: str, path: Path) -> None:
    """Where the file's calibration sees each board. With no picture in the file, vision uses its first."""
    taught, _, measured = re.sub(r" +board_pose: .*\n", "", path.read_text()).partition(HEAD)
    section, scenes = yaml.safe_load(measured), {}
    rig, vision = load_rig(path), load(path)["vision"]
    for game in GAMES:
        layout, calibration = rig.layouts[game], settings.read(Calibration, vision, f"calibration.{game}.")
        with stepped(game, 0, Flaws(), arm) as sim:
            sim.put_arm((*layout.wait, 0.0))
            looks = BoardCamera(game, {}, sim.camera, sim.advance, partial(getattr, sim, "time")).looks()
        keys = survey(rig, layout, calibration, {}, looks)
        scenes[game] = {"corners": keys["vision"][f"scene.{game}.corners"]}
        line = f"      board_pose: {keys['arm'][f'{game}.board_pose']}  # measured, as the last section is\n"
        taught = taught.replace(f"\n    {game}:\n", f"\n    {game}:\n{line}")
    section["/**/vision"]["ros__parameters"]["scene"] = scenes
    path.write_text(taught + HEAD + yaml.safe_dump(section, sort_keys=False, default_flow_style=None, width=120))


if __name__ == "__main__":
    main()
