"""Whole moves: goals, the routines that carry them out, and the journal that outlives a kill."""
