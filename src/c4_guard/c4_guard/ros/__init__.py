"""The parts of the guard's node that speak ROS."""
