"""What the robot and its table look like: each arm's URDF, the table's sizes, and viewers' layouts."""
