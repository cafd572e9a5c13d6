"""Where the board is in metres, and whether it or the camera has been knocked."""
