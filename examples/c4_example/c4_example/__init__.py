"""A vision node and a brain node to copy, which take the place of c4's own."""
