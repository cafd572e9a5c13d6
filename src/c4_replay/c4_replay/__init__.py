"""Runs recorded games through today's code."""
