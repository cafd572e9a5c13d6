# An Epson C3 over Remote Ethernet, with a hobby servo on an Arduino as its gripper.
# This driver has been run only against its emulator, never on hardware.
# The poses are made up, and drive only the emulator.
# Copy this file, set the address, the port and the boxes, and record your own before you play:
#   ./c4 teach my_rig.yaml
# To try it with nothing plugged in:  ./c4 doctor --rig config/epson.yaml --emulate --move
# Lengths are in metres and angles in radians. docs/drivers.md has the wiring and the limits.
/**/arm:
  ros__parameters:
    driver: epson
    gripper: servo
    speed: 0.4          # 40% of the arm's top speed
    acceleration: 0.2   # 20% of its top acceleration
    epson:
      host: 192.0.2.1   # replace this with your controller's address
      port: 5000
      password: ""
      terminator: crlf  # as set on the controller: crlf, cr or lf
      power: low        # choose high only if the arm is behind its guard
    servo:
      port: /dev/serial/by-id/YOUR-ARDUINO  # the Arduino must run StandardFirmata
      pin: 9
      open: 1900        # pulse widths, in microseconds
      closed: 1200
      travel_time: 0.4  # a servo reports nothing, so allow for its slowest stroke
    tool: {length: 0.11, radius: 0.032}  # from the flange to the finger tips, and half the gripper's width

    # Poses here are x, y, z, roll, pitch, yaw of the finger tips, from the base: Z is up and Y is forward.
    pose_format: tool
    home: [0.0, 0.3, 0.35, 3.1416, 0.0, 0.0]
    connect4:
      chips: 21
      dispenser: {over: [0.36, 0.25, 0.15, 3.1416, 0.0, 0.0], at: [0.36, 0.25, 0.05, 3.1416, 0.0, 0.0]}
      # Column 1 is on the left of the camera's picture.
      column_1: {over: [0.105, 0.45, 0.31, 3.1416, 0.0, 0.0], at: [0.105, 0.45, 0.26, 3.1416, 0.0, 0.0]}
      column_2: {over: [0.07, 0.45, 0.31, 3.1416, 0.0, 0.0], at: [0.07, 0.45, 0.26, 3.1416, 0.0, 0.0]}
      column_3: {over: [0.035, 0.45, 0.31, 3.1416, 0.0, 0.0], at: [0.035, 0.45, 0.26, 3.1416, 0.0, 0.0]}
      column_4: {over: [0.0, 0.45, 0.31, 3.1416, 0.0, 0.0], at: [0.0, 0.45, 0.26, 3.1416, 0.0, 0.0]}
      column_5: {over: [-0.035, 0.45, 0.31, 3.1416, 0.0, 0.0], at: [-0.035, 0.45, 0.26, 3.1416, 0.0, 0.0]}
      column_6: {over: [-0.07, 0.45, 0.31, 3.1416, 0.0, 0.0], at: [-0.07, 0.45, 0.26, 3.1416, 0.0, 0.0]}
      column_7: {over: [-0.105, 0.45, 0.31, 3.1416, 0.0, 0.0], at: [-0.105, 0.45, 0.26, 3.1416, 0.0, 0.0]}
      neutral_area: {min: [-0.15, 0.40, 0.0], max: [0.15, 0.50, 0.45]}  # the arm leaves it after each move
      keep_out:  # no path may enter these
        board: {min: [-0.13, 0.435, 0.0], max: [0.13, 0.465, 0.235]}
        table: {min: [-1.0, -1.0, -0.1], max: [1.0, 1.0, 0.0]}
        person: {min: [-1.0, 0.56, 0.0], max: [1.0, 1.5, 1.5]}
    tictactoe:
      chips: 5
      dispenser: {over: [0.26, 0.35, 0.12, 3.1416, 0.0, 0.0], at: [0.26, 0.35, 0.03, 3.1416, 0.0, 0.0]}
      cell_1: {over: [-0.36, 0.39, 0.08, 3.1416, 0.0, 0.0], at: [-0.36, 0.39, 0.015, 3.1416, 0.0, 0.0]}
      cell_2: {over: [-0.31, 0.39, 0.08, 3.1416, 0.0, 0.0], at: [-0.31, 0.39, 0.015, 3.1416, 0.0, 0.0]}
      cell_3: {over: [-0.26, 0.39, 0.08, 3.1416, 0.0, 0.0], at: [-0.26, 0.39, 0.015, 3.1416, 0.0, 0.0]}
      cell_4: {over: [-0.36, 0.34, 0.08, 3.1416, 0.0, 0.0], at: [-0.36, 0.34, 0.015, 3.1416, 0.0, 0.0]}
      cell_5: {over: [-0.31, 0.34, 0.08, 3.1416, 0.0, 0.0], at: [-0.31, 0.34, 0.015, 3.1416, 0.0, 0.0]}
      cell_6: {over: [-0.26, 0.34, 0.08, 3.1416, 0.0, 0.0], at: [-0.26, 0.34, 0.015, 3.1416, 0.0, 0.0]}
      cell_7: {over: [-0.36, 0.29, 0.08, 3.1416, 0.0, 0.0], at: [-0.36, 0.29, 0.015, 3.1416, 0.0, 0.0]}
      cell_8: {over: [-0.31, 0.29, 0.08, 3.1416, 0.0, 0.0], at: [-0.31, 0.29, 0.015, 3.1416, 0.0, 0.0]}
      cell_9: {over: [-0.26, 0.29, 0.08, 3.1416, 0.0, 0.0], at: [-0.26, 0.29, 0.015, 3.1416, 0.0, 0.0]}
      keep_out:
        board: {min: [-0.39, 0.26, 0.0], max: [-0.23, 0.42, 0.005]}
        table: {min: [-1.0, -1.0, -0.1], max: [1.0, 1.0, 0.0]}
        person: {min: [-1.0, 0.56, 0.0], max: [1.0, 1.5, 1.5]}
