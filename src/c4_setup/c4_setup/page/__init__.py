"""The set-up's front end for a browser: its server, and the files that it serves."""
