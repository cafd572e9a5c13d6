"""Reads bags, and compares them with what today's code does."""
