"""Generated pictures, and the training of the networks on them. A robot runs without any of it."""
