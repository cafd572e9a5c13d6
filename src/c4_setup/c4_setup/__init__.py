"""Shows an arm its table, and checks each part of a rig."""
