"""The simulated world: the arm, the pieces, and what can go wrong with them."""
