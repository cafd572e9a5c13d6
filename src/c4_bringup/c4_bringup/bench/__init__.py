"""`c4 bench`: each documented figure's measurement."""

SUBCOMMANDS = {
    "brain": ("c4_brain.bench", "the search's speed, as a ratio to bitbully, and its strength"),
    "vision": ("c4_vision.bench", "vision's accuracy and speed"),
    "arm": ("c4_bringup.bench.arm", "how soon the arm starts a move, and how soon it halts"),
    "stops": ("c4_bringup.bench.stops", "stops at random moments, for each driver against its emulator"),
    "turn": ("c4_bringup.bench.turn", "where a turn's time goes, from byte in to byte out"),
    "faults": ("c4_bringup.bench.faults", "seeded games with random faults, against the pure state machine"),
    "soak": ("c4_bringup.bench.soak", "games with random faults through the whole graph, watching memory"),
}
