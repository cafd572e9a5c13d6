"""What a set-up does and remembers, with no questions and no user interface."""
