"""From a few places or poses, shown by hand, to a whole rig. Nothing here drives an arm or a camera."""
