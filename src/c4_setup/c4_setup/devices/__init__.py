"""The arm and the cameras, for commands that use them with no graph running."""
