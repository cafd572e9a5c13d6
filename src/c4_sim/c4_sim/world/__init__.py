"""The simulated world: the arm, the pieces, a person's hand, and what can go wrong with them."""
