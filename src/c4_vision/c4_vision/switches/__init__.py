"""Reed switches under a tic-tac-toe board."""
