"""The simulated person: their errands, their hand and their misdeeds."""
