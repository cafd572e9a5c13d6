"""The simulated person: their tasks, their hand and their cheating."""
