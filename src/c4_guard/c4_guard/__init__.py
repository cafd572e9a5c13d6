"""Decides whether the arm may move, from pictures and joint states. It knows no game."""
