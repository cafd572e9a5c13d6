"""Every `c4` command. Each has `add_arguments(parser)` and `run(args)`."""
