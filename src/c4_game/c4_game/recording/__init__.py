"""Writes each game to a rosbag2 folder."""
