"""A package that is not part of c4: a made-up carriage, its emulator, and a player."""
