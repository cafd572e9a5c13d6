"""The simulated person: what they do next, and how they guide a limp arm."""
