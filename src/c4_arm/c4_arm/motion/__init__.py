"""Poses to motion: kinematics, routes, timing, safety checks, and the calls that wait for the arm."""
