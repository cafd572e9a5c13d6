"""Generated pictures of Connect 4 boards, for training, tests and benchmarks."""
