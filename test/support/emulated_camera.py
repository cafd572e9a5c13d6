"""A picture file that shows the chips that the example GRBL carriage truly lets go."""

import cv2

from training.vision.scenes.photo import photograph


def film(emulated, path, mirrored=False):
    """Returns the picture's name. Column 1 of config/grbl.yaml is on its left, unless `mirrored`."""
    rows = [["."] * 7 for _ in range(6)]
    announce = emulated.arm.device.announce

    def draw():
        cv2.imwrite(str(fresh := path.with_stem("fresh")), photograph(0, ["".join(row) for row in rows], plain=True)[0])
        fresh.replace(path)  # the camera reads it at any moment

    def land(event):
        announce(event)
        if event == "gripper opened":
            column = round((-0.08 - emulated.arm.device.position[0]) / 0.035)
            column = 6 - column if mirrored else column
            next(row for row in reversed(rows) if row[column] == ".")[column] = "R"
            draw()

    emulated.arm.device.announce = land
    draw()
    return str(path)
