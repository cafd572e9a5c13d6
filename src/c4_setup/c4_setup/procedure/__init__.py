"""The steps of `c4 setup`, with no user interface."""
