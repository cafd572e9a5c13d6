"""From a few places, shown by hand, to a whole rig. `c4_bringup.setup` drives the arm and the camera."""
