"""What makes the networks and weights that c4 ships. It is not installed."""
