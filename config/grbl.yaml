# A carriage that GRBL 1.1 drives. One axis runs across the columns, and the other pulls it away from the board.
# It carries its chips in a hopper, and a gate lets one go. For PopOut, a popper pushes out a column's bottom chip.
# This driver has been run against its emulator and GRBL 1.1h in an AVR simulator, never on hardware.
# The poses are made up, and drive only the emulator.
# Copy this file, set the port and the travel, and record your own before you play:
#   ./c4 teach my_rig.yaml
# To try it with nothing plugged in:  ./c4 doctor --rig config/grbl.yaml --emulate --move
# Lengths are in metres and angles in radians. docs/drivers.md has the wiring and the limits.
/**/arm:
  ros__parameters:
    driver: grbl  # the gate and the popper are its gripper
    speed: 0.8    # a fraction of joints.max_speed; GRBL's own $120 and $121 set the acceleration
    grbl:
      port: /dev/serial/by-id/YOUR-GRBL
      axes: XY        # one for each joint below
      gate_time: 0.3  # the coolant pin (M8) is on this long to let one chip go
      popper: true    # the popper is wired to the spindle pin (M3)
      pop_time: 0.3
    joints:
      names: [across, reach]
      # GRBL's machine coordinates, which are negative after homing. 0 is the switch, and homing ends 1 mm from it.
      min: [-0.35, -0.10]
      max: [-0.001, -0.001]
      max_speed: [0.2, 0.1]
      max_acceleration: 1.0

    home: [-0.185, -0.01]
    connect4:
      chips: 21  # there is no dispenser: the hopper rides on the carriage
      neutral_area: {min: [-0.35, -0.10], max: [0.0, -0.02]}  # joint positions that are over the board
      # Column 1 is on the left of the camera's picture.
      column_1: {over: [-0.08, -0.01], at: [-0.08, -0.07]}
      column_2: {over: [-0.115, -0.01], at: [-0.115, -0.07]}
      column_3: {over: [-0.15, -0.01], at: [-0.15, -0.07]}
      column_4: {over: [-0.185, -0.01], at: [-0.185, -0.07]}
      column_5: {over: [-0.22, -0.01], at: [-0.22, -0.07]}
      column_6: {over: [-0.255, -0.01], at: [-0.255, -0.07]}
      column_7: {over: [-0.29, -0.01], at: [-0.29, -0.07]}
      # Only PopOut needs these poses.
      pop_1: {over: [-0.08, -0.01], at: [-0.08, -0.05]}
      pop_2: {over: [-0.115, -0.01], at: [-0.115, -0.05]}
      pop_3: {over: [-0.15, -0.01], at: [-0.15, -0.05]}
      pop_4: {over: [-0.185, -0.01], at: [-0.185, -0.05]}
      pop_5: {over: [-0.22, -0.01], at: [-0.22, -0.05]}
      pop_6: {over: [-0.255, -0.01], at: [-0.255, -0.05]}
      pop_7: {over: [-0.29, -0.01], at: [-0.29, -0.05]}
