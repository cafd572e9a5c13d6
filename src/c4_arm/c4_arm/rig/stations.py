"""Works out the poses for a place in metres, and with them a whole layout for a board that has moved."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from c4_arm.rig import Layout, Pose, Rig, Station
from c4_arm.rig.safety import UnsafePath, check_path, resting_poses, trimmed
from c4_description.table import Placement
from c4_geometry.kinematics import GRAZE, MOST_TILT, Array, Model, descend
from c4_geometry.shapes import transform
from c4_language import say

MOST_SWING = 0.8  # rad; a joint that would go further is changing the arm's posture
NEAR_ENOUGH = 0.0005  # m
CLEAR = 0.006  # m between the neutral area and the arm where it waits and fetches
MOST_TRIM = 0.06  # m off the neutral area


def station_at(rig: Rig, layout: Layout, place: ArrayLike, like: Station, turn: float = 0.0) -> Station:
    """The tool at `place`, tilted and approached as at `like`, but turned by `turn` about the vertical.

    The way there from the waiting pose has been checked. Raises UnsafePath if there is none.
    """
    assert rig.model
    move = transform(place, (0, 0, turn)) @ transform(-rig.model.body.tip(like.at)[:3, 3])
    poses: dict[str, Pose] = {}
    for part, near in vars(like).items():
        if near:
            if pose := _pose_like(rig.model, near, move @ rig.model.body.tip(near)):
                poses[part] = pose
            elif part != "via":  # which is only a way round, and may do as it is
                raise UnsafePath(say("arm-out-of-reach"))
    station = replace(like, **poses)
    check_path(rig, layout, [layout.wait, *station.way_in])
    return station


def _pose_like(model: Model, near: Pose, tool: Array) -> Pose | None:
    """In the same posture, and hardly more folded. Five joints keep the place, and come near the tilt."""
    body, pose = model.body, np.array(near)
    for weight in (10.0, 500.0):
        pose = descend(body, tool, (1, 1, 1, weight), pose, model.ranges, 1e-6)
    tip = body.tip(pose)
    there = math.dist(tip[:3, 3], tool[:3, 3]) < NEAR_ENOUGH and tip[:3, 2] @ tool[:3, 2] > math.cos(MOST_TILT)
    alike = (
        np.abs(pose - near).max() < MOST_SWING and body.overlap(pose)[0] <= max(body.overlap(near)[0], 0) + 2 * GRAZE
    )
    return tuple(pose.tolist()) if there and alike else None


def with_board_at(rig: Rig, layout: Layout, board_pose: Pose) -> Layout:
    """The board's stations and boxes go with it, and the rest stay. Raises UnsafePath if any route is then unsafe."""
    assert rig.model
    assert rig.home
    (*start, yaw_then), (*end, yaw) = layout.board_pose, board_pose
    turn = math.remainder(yaw - yaw_then, math.tau)
    move = Placement(Placement((*end, 0.0), turn).on_table((-start[0], -start[1], 0.0)), turn)
    area = layout.neutral_area
    if area:
        resting = np.array([pose for key, pose in resting_poses(rig, layout).items() if key != "home"])
        if (area := trimmed(replace(area, frame=move), rig.model, resting, CLEAR, MOST_TRIM)) is None:
            raise UnsafePath(say("arm-no-room-to-wait"))
    keep_out = {**layout.keep_out, "board": replace(layout.keep_out["board"], frame=move)}
    layout = replace(layout, keep_out=keep_out, neutral_area=area, board_pose=board_pose)
    check_path(rig, layout, [layout.wait, rig.home, rig.rest or rig.home])
    stations = dict(layout.stations)
    for name, station in layout.stations.items():
        if name in (*layout.board.targets, *layout.board.pops):
            place = move.on_table(rig.model.tool_pose(station.at)[:3])
            stations[name] = station_at(rig, layout, place, station, turn)
        else:
            check_path(rig, layout, [layout.wait, *station.way_in])
    return replace(layout, stations=stations)
