"""Draws the world, for the camera and for people."""
