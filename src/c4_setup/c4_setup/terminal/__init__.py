"""Teaching a rig its poses."""
