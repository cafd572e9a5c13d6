"""Checks each part of a rig by itself."""
