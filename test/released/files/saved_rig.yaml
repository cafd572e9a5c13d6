# A c4 rig, format 1. Lengths are in metres and angles in radians; see docs/rig.md and docs/drivers.md.
/**/arm:
  ros__parameters:
    driver: grbl
    speed: 0.8
    grbl: {port: /dev/serial/by-id/YOUR-GRBL, axes: XY, gate_time: 0.3, popper: true, pop_time: 0.3}
    joints:
      names: [across, reach]
      min: [-0.35, -0.1]
      max: [0.0, 0.0]
      max_speed: [0.2, 0.1]
      max_acceleration: 1.0
    home: [-0.185, -0.01]
    connect4:
      chips: 21
      neutral_area:
        min: [-0.35, -0.1]
        max: [0.0, -0.02]
      column_1:
        over: [-0.08, -0.01]
        at: [-0.08, -0.07]
      column_2:
        over: [-0.115, -0.01]
        at: [-0.115, -0.07]
      column_3:
        over: [-0.15, -0.01]
        at: [-0.15, -0.07]
      column_4:
        over: [-0.185, -0.01]
        at: [-0.185, -0.07]
      column_5:
        over: [-0.22, -0.01]
        at: [-0.22, -0.07]
      column_6:
        over: [-0.255, -0.01]
        at: [-0.255, -0.07]
      column_7:
        over: [-0.29, -0.01]
        at: [-0.29, -0.07]
      pop_1:
        over: [-0.08, -0.01]
        at: [-0.08, -0.05]
      pop_2:
        over: [-0.115, -0.01]
        at: [-0.115, -0.05]
      pop_3:
        over: [-0.15, -0.01]
        at: [-0.15, -0.05]
      pop_4:
        over: [-0.185, -0.01]
        at: [-0.185, -0.05]
      pop_5:
        over: [-0.22, -0.01]
        at: [-0.22, -0.05]
      pop_6:
        over: [-0.255, -0.01]
        at: [-0.255, -0.05]
      pop_7:
        over: [-0.29, -0.01]
        at: [-0.29, -0.05]
