# An OWI Robotic Arm Edge on an Arduino Mega with StandardFirmata: an H-bridge and a potentiometer for each motor.
# This driver has been run only against its emulator and the real firmware on a simulated chip, never on hardware.
# The poses are made up, and drive only the emulator.
# Copy this file, set the port, the pins and the ranges, and record your own before you play:
#   ./c4 teach my_rig.yaml
# To try it with nothing plugged in:  ./c4 doctor --rig config/owi.yaml --emulate --move
# Lengths are in metres and angles in radians. docs/drivers.md has the wiring and the limits.
/**/arm:
  ros__parameters:
    driver: owi  # its fifth motor is the gripper; or add `gripper: servo`, as in epson.yaml
    speed: 1.0   # the share of full drive
    owi:
      port: /dev/serial/by-id/YOUR-ARDUINO
      # Each list is base, shoulder, elbow, wrist.
      enable: [2, 3, 4, 5]          # PWM pins
      forward: [22, 24, 26, 28]     # a joint turns the positive way while its pin is high
      reverse: [23, 25, 27, 29]
      potentiometer: [0, 1, 2, 3]   # A0 to A3
      zero: 512                     # the potentiometer's reading (0 to 1023) at angle 0
      counts_per_rad: 217           # for a 270 degree potentiometer; make it negative if the reading falls
      least_drive: 0.35             # raise it if a joint hums without turning; lower it if the arm overshoots
      stall_time: 0.5               # a motor that does not turn for this many seconds is switched off
      gripper:
        enable: 6
        forward: 30                 # the jaws open while this pin is high
        reverse: 31
        potentiometer: 4
        open: 600                   # the potentiometer's reading with the jaws open
        closed: 480                 # its reading with the jaws closed on nothing
    joints:
      min: [-2.0, -1.2, -2.0, -1.0]
      max: [2.0, 1.2, 2.0, 1.0]
      tolerance: 0.02               # about 5 mm at the gripper, so a Connect 4 board needs a funnel

    # Poses are joint angles.
    home: [0.5, 0.0, 0.0, 0.5]
    connect4:
      chips: 21
      dispenser: {over: [0.8, 0.1, 0.1, 0.5], at: [0.8, 0.3, 0.1, 0.5]}
      # Column 1 is on the left of the camera's picture.
      column_1: {over: [0.39, 0.288, -0.128, 0.5], at: [0.39, 0.408, -0.128, 0.5]}
      column_2: {over: [0.26, 0.228, -0.168, 0.5], at: [0.26, 0.348, -0.168, 0.5]}
      column_3: {over: [0.13, 0.192, -0.192, 0.5], at: [0.13, 0.312, -0.192, 0.5]}
      column_4: {over: [0.0, 0.18, -0.2, 0.5], at: [0.0, 0.3, -0.2, 0.5]}
      column_5: {over: [-0.13, 0.192, -0.192, 0.5], at: [-0.13, 0.312, -0.192, 0.5]}
      column_6: {over: [-0.26, 0.228, -0.168, 0.5], at: [-0.26, 0.348, -0.168, 0.5]}
      column_7: {over: [-0.39, 0.288, -0.128, 0.5], at: [-0.39, 0.408, -0.128, 0.5]}
    tictactoe:
      chips: 5
      dispenser: {over: [0.7, 0.3, 0.3, 0.4], at: [0.7, 0.5, 0.3, 0.4]}
      cell_1: {over: [0.2, 0.55, 0.3, 0.4], at: [0.2, 0.75, 0.3, 0.4]}
      cell_2: {over: [0.0, 0.55, 0.3, 0.4], at: [0.0, 0.75, 0.3, 0.4]}
      cell_3: {over: [-0.2, 0.55, 0.3, 0.4], at: [-0.2, 0.75, 0.3, 0.4]}
      cell_4: {over: [0.2, 0.43, 0.5, 0.4], at: [0.2, 0.63, 0.5, 0.4]}
      cell_5: {over: [0.0, 0.43, 0.5, 0.4], at: [0.0, 0.63, 0.5, 0.4]}
      cell_6: {over: [-0.2, 0.43, 0.5, 0.4], at: [-0.2, 0.63, 0.5, 0.4]}
      cell_7: {over: [0.2, 0.31, 0.7, 0.4], at: [0.2, 0.51, 0.7, 0.4]}
      cell_8: {over: [0.0, 0.31, 0.7, 0.4], at: [0.0, 0.51, 0.7, 0.4]}
      cell_9: {over: [-0.2, 0.31, 0.7, 0.4], at: [-0.2, 0.51, 0.7, 0.4]}
