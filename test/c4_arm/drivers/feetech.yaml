# Made-up poses for the driver's tests, far enough apart for the sag to differ.
/**/arm:
  ros__parameters:
    driver: feetech
    model: none  # checking every route against the body would take most of each test's time
    joints: {names: [pan, lift, elbow, wrist, roll], min: -1.65, max: 1.65}
    home: [0.0, -0.9, 0.6, 0.6, 0.0]
    rest: [0.0, -1.6, 1.5, 1.0, 0.0]
    connect4:
      dispenser: {over: [0.9, -0.2, 0.3, 1.0, 0.0], at: [0.9, 0.0, 0.4, 0.9, 0.0]}
      column_1: {over: [-0.4, -0.50, -0.10, 0.9, 0.0], at: [-0.4, -0.40, 0.00, 0.8, 0.0]}
      column_2: {over: [-0.4, -0.38, -0.20, 0.9, 0.0], at: [-0.4, -0.28, -0.10, 0.8, 0.0]}
      column_3: {over: [-0.4, -0.26, -0.30, 0.9, 0.0], at: [-0.4, -0.16, -0.20, 0.8, 0.0]}
      column_4: {over: [-0.4, -0.14, -0.40, 0.9, 0.0], at: [-0.4, -0.04, -0.30, 0.8, 0.0]}
      column_5: {over: [-0.4, -0.02, -0.50, 0.9, 0.0], at: [-0.4, 0.08, -0.40, 0.8, 0.0]}
      column_6: {over: [-0.4, 0.10, -0.60, 0.9, 0.0], at: [-0.4, 0.20, -0.50, 0.8, 0.0]}
      column_7: {over: [-0.4, 0.22, -0.70, 0.9, 0.0], at: [-0.4, 0.32, -0.60, 0.8, 0.0]}
