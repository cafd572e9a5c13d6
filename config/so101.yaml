# The rig of `c4 play --arm so101`: a simulated SO-101, with its printed parts. Keys: docs/rig.md and docs/drivers.md.
# Its poses are those that `c4 setup` works out for this table. For a real arm, run `c4 setup`: do not copy them.
# Joints in radians. Boxes in metres from the arm's base, with +X ahead and +Z up.
/**/arm:
  ros__parameters:
    driver: feetech
    gripper: feetech
    simulated: true  # c4 play starts the simulator, and the arm starts armed
    model: so101
    feetech:
      port: simulated_so101  # c4 play gives the path; a simulated rig may have no other port
      jaw_open: 0.52  # enough for a tic-tac-toe piece

    pose_format: joints
    home: [1.0422, -0.0168, -0.7056, 1.5535, 1.6357]
    rest: [1.57, -1.66, 1.58, 1.2, 1.62]

    connect4:
      aim_range: 0.0139
      chips: 21
      keep_out:
        board: {min: [0.17, -0.0307, -0.1355], max: [0.4479, 0.0148, 0.1339]}
        table: {min: [-2.0, -2.0, -0.2355], max: [2.0, 2.0, -0.1355]}
        dispenser: {min: [0.0052, -0.402, -0.1355], max: [0.0466, -0.2308, 0.1632]}
        person: {min: [-2.0, 0.1514, -2.0], max: [2.0, 2.0, 2.0]}
      neutral_area: {min: [0.12, -0.0807, -0.1355], max: [0.4979, 0.0648, 0.2339]}
      wait: [1.0422, -0.0168, -0.7056, 1.5535, 1.6357]
      dispenser:
        via: [1.5669, -1.5055, 1.6562, 1.0304, 1.6084]
        over: [1.5958, 0.4985, 1.0664, -0.5178, 1.6411]
        at: [1.5855, 0.8903, 0.8733, -0.7164, 1.6322]
      column_1: {over: [0.0102, 0.2537, -0.284, 0.2919, 1.6221], at: [-0.0005, 0.2727, -0.051, 0.0401, 1.6194]}
      column_2: {over: [0.0113, -0.043, 0.0297, 0.3332, 1.623], at: [-0.0005, -0.02, 0.2627, 0.0772, 1.6193]}
      column_3:
        over: [0.0126, -0.3118, 0.2448, 0.445, 1.6241]
        at: [-0.0006, -0.3044, 0.4974, 0.1851, 1.6193]
      column_4:
        over: [0.0142, -0.5645, 0.3869, 0.6137, 1.6255]
        at: [-0.0006, -0.5923, 0.6674, 0.3613, 1.6192]
      column_5:
        over: [0.0163, -0.7976, 0.4629, 0.829, 1.6272]
        at: [-0.0007, -0.8793, 0.7721, 0.6017, 1.6191]
      column_6:
        over: [0.0191, -0.9997, 0.4751, 1.0772, 1.6295]
        at: [-0.0008, -1.1452, 0.8076, 0.8903, 1.619]
      column_7: {over: [0.0231, -1.1587, 0.4265, 1.343, 1.6327], at: [-0.001, -1.3627, 0.774, 1.1996, 1.6189]}
