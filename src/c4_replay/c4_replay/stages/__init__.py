"""The four comparisons of a recording with today's code."""
