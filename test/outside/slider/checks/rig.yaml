/**/arm:
  ros__parameters:
    driver: slider
    speed: 1.0
    slider: {port: /dev/serial/by-id/YOUR-SLIDER}
    joints: {min: 0.0, max: 0.3, max_speed: 1.0, max_acceleration: 1.0, tolerance: 0.0005}
    home: [0.04, 0.01]
    connect4:
      chips: 21
      neutral_area: {min: [0.0, 0.02], max: [0.3, 0.1]}
      column_1: {over: [0.10, 0.01], at: [0.10, 0.04]}
      column_2: {over: [0.11, 0.01], at: [0.11, 0.04]}
      column_3: {over: [0.12, 0.01], at: [0.12, 0.04]}
      column_4: {over: [0.13, 0.01], at: [0.13, 0.04]}
      column_5: {over: [0.14, 0.01], at: [0.14, 0.04]}
      column_6: {over: [0.15, 0.01], at: [0.15, 0.04]}
      column_7: {over: [0.16, 0.01], at: [0.16, 0.04]}
