"""Set-up on a page."""
