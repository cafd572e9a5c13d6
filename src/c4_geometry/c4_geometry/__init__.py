"""Where things are: an arm's shape, and what a calibrated camera sees."""
