"""From a few places, shown by hand, to a whole rig. `c4_setup.procedure` drives the arm and the camera."""
