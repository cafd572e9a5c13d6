"""Generated pictures of boards, for training, tests and benchmarks."""
