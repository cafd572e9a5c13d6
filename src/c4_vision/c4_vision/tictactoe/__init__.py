"""Reads a tic-tac-toe board. Start at `board` for one picture, and at `reader` for a game.

`search` looks in the picture's `ink` for a middle cell, `sheet` straightens it, `grid` traces the lines and `cells`
divides the board along them. `marks` names each mark by its `shapes`, `network_and_rules` weighs that against the
`network`, and `counters` tells plain pieces apart. In a game, `light` tells a shadow from a new mark.
"""
