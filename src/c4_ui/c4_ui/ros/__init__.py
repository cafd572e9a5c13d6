"""The parts of the ui node that speak to ROS."""
