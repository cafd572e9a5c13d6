"""The parts of the arm that speak ROS, besides its node: its viewers, and its clients."""
