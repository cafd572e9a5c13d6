"""The cells that an arm says it may hide, against what vision makes of the simulator's pictures."""

from contextlib import closing
from itertools import count

import numpy as np
import pytest

from c4_arm.motion.cover import hidden_cells
from c4_arm.rig.rig_file import load_rig
from c4_description.table import WORKCELLS
from c4_graph.folders import config_file
from c4_sim.rendering.painter import Painter
from c4_sim.rendering.sensor import Sensor
from c4_sim.world.world import World
from c4_vision.watcher import Watcher


@pytest.mark.parametrize(("arm", "file"), [("epson_c3", "sim.yaml"), ("so101", "so101.yaml")])
def test_an_arm_owns_up_to_what_it_hides_and_not_to_the_whole_board(arm, file):
    rig, world = load_rig(config_file(file)), World("tictactoe", 1, 0, WORKCELLS[arm])
    layout, watcher, frames = rig.layouts["tictactoe"], Watcher.for_game("tictactoe"), count()
    with closing(Painter()) as painter:
        sensor = Sensor(painter.camera, 0)

        def covered(pose):
            world.put_arm((*pose, world.joints[-1]))
            return set(np.flatnonzero(watcher.see(sensor.frame(world.scene()), next(frames) / 15).covered).tolist())

        assert not [covered(layout.wait) for _ in range(10)][-1]
        poses = [pose for name in layout.board.targets for pose in layout.stations[name].way_in]
        seen = [covered(pose) for pose in poses]
    assert any(seen)
    for pose, cells in zip(poses, seen, strict=True):
        assert cells <= set(hidden_cells(rig, layout, pose))
    assert len(hidden_cells(rig, layout, layout.wait)) < 9
    assert len(hidden_cells(rig, layout, None)) == 9
