"""`c4 bench`: each documented figure's measurement."""

SUBCOMMANDS = {
    "brain": ("c4_bringup.benchmarks.brain", "the search's speed, as a ratio to bitbully, and its strength"),
    "vision": ("c4_bringup.benchmarks.vision", "vision's accuracy and speed"),
    "arm": ("c4_bringup.benchmarks.arm", "how soon the arm starts a move, and how soon it halts"),
    "stops": ("c4_bringup.benchmarks.stops", "stops at random moments, for each driver against its emulator"),
    "idle": ("c4_bringup.benchmarks.idle", "the CPU and memory of a graph that waits, and how soon it is ready"),
    "crowded": ("c4_bringup.benchmarks.crowded", "whole games on one core that two busy processes share"),
    "kills": ("c4_bringup.benchmarks.kills_node", "whether vision gets pictures again after each of many kills"),
    "turn": ("c4_bringup.benchmarks.turn", "where a turn's time goes, from byte in to byte out"),
    "rig": ("c4_bringup.benchmarks.rig", "flawed SO-101 rigs, each set up and then played through the camera"),
    "faults": ("c4_bringup.benchmarks.faults", "seeded games with random faults, against the pure state machine"),
    "soak": ("c4_bringup.benchmarks.soak", "games with random faults through the whole graph, watching memory"),
}
