"""Poses to motion: routes along the taught lines, and the calls that wait for the arm."""
