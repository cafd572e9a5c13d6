"""Reads a Connect 4 board. Start at `reader`.

`spots` finds round things, `growth` joins them into a `lattice`, and `locate` lays it on the whole board. The `network`
names what is in each hole, `appearance` compares the holes, and `gravity` makes a board of that. In a game, `tracker`
follows the lattice, `memory` and `light` compare each frame with earlier ones, and `colours` learns the set's two.
"""
