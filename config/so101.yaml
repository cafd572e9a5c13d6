# The rig of `c4 play --arm so101`: a simulated SO-101, with its printed parts.
# docs/rig.md and docs/drivers.md explain every key.
# Its poses are those that `c4 setup` works out for this table. For a real arm, run `c4 setup`: do not copy them.
# Joint positions are in radians. Boxes are in metres from the arm's base, with +X ahead and +Z up.
/**/arm:
  ros__parameters:
    driver: feetech
    gripper: feetech
    simulated: true  # c4 play starts the simulator, and the arm starts armed
    model: so101
    feetech:
      port: simulated_so101  # c4 play gives the path; a simulated rig may have no other port
      jaw_open: 0.55  # enough for a tic-tac-toe piece

    speed: 0.8
    acceleration: 0.7
    pose_format: joints
    home: [1.0421, -0.5495, 0.2089, 0.7505, 1.6251]
    rest: [1.57, -1.66, 1.58, 1.2, 1.62]

    connect4:
      board_pose: [0.31911, -0.0079, -3.1415]  # measured, as the last section is
      chips: 21
      keep_out:
        board: {min: [0.1709, -0.0307, -0.1333], max: [0.4484, 0.0148, 0.1408]}
        table: {min: [-2.0, -2.0, -0.2333], max: [2.0, 2.0, -0.1333]}
        dispenser: {min: [0.0054, -0.4051, -0.1333], max: [0.0466, -0.2339, 0.1653]}
        person: {min: [-2.0, 0.1514, -2.0], max: [2.0, 2.0, 2.0]}
      neutral_area: {min: [0.1209, -0.0807, -0.1333], max: [0.4984, 0.0648, 0.2349]}
      wait: [1.0421, -0.5495, 0.2089, 0.7505, 1.6251]
      dispenser:
        via: [1.5688, -0.9573, 1.6562, 0.4919, 1.6086]
        over: [1.5956, 0.468, 1.0533, -0.4916, 1.6407]
        at: [1.5856, 0.8577, 0.8695, -0.6973, 1.6321]
      column_1:
        over: [0.0102, 0.2575, -0.3494, 0.3273, 1.6218]
        at: [-0.0005, 0.2573, -0.0894, 0.0678, 1.6194]
      column_2:
        over: [0.0112, -0.0437, -0.0244, 0.3608, 1.6227]
        at: [-0.0005, -0.0368, 0.2272, 0.1025, 1.6193]
      column_3:
        over: [0.0125, -0.3112, 0.193, 0.4691, 1.6238]
        at: [-0.0006, -0.3194, 0.4604, 0.2101, 1.6193]
      column_4:
        over: [0.0141, -0.5592, 0.3336, 0.6357, 1.6251]
        at: [-0.0006, -0.6018, 0.6259, 0.3861, 1.6192]
      column_5:
        over: [0.0162, -0.7844, 0.4058, 0.8488, 1.6268]
        at: [-0.0007, -0.8785, 0.7246, 0.6242, 1.6191]
      column_6: {over: [0.019, -0.9765, 0.4132, 1.0945, 1.6291], at: [-0.0008, -1.1299, 0.7538, 0.9075, 1.619]}
      column_7: {over: [0.023, -1.1246, 0.3599, 1.3581, 1.6323], at: [-0.001, -1.3321, 0.7154, 1.2101, 1.6189]}

    tictactoe:
      board_pose: [0.20523, 0.00044, 1.56994]  # measured, as the last section is
      keep_out:
        board: {min: [0.1136, -0.1081, -0.1471], max: [0.2994, 0.0777, -0.1371]}
        table: {min: [-2.0, -2.0, -0.2371], max: [2.0, 2.0, -0.1371]}
        dispenser: {min: [0.143, -0.1884, -0.1471], max: [0.203, -0.1284, -0.1359]}
        person: {min: [0.3452, -2.0, -2.0], max: [2.0, 2.0, 2.0]}
      neutral_area: {min: [0.0636, -0.1103, -0.1471], max: [0.3494, 0.1277, -0.0371]}
      wait: [1.3078, 0.7936, -0.064, 0.8321, 1.6597]
      dispenser: {over: [0.8589, 0.7363, 0.2548, 0.5623, 2.4783], at: [0.8525, 0.9876, 0.1304, 0.4353, 2.472]}
      cell_1: {over: [0.4951, 0.4496, 0.9742, 0.147, 2.1146], at: [0.4643, 0.8181, 0.8068, -0.0541, 2.0837]}
      cell_2: {over: [0.0926, 0.4273, 1.0807, 0.0628, 1.7121], at: [0.0582, 0.8271, 0.8996, -0.1558, 1.6777]}
      cell_3: {over: [-0.3324, 0.44, 1.0144, 0.1163, 1.2871], at: [-0.3645, 0.8198, 0.8422, -0.0912, 1.255]}
      cell_4: {over: [0.3588, 0.5855, 0.5666, 0.4102, 1.9783], at: [0.3362, 0.8733, 0.4275, 0.2615, 1.9558]}
      cell_5: {over: [0.0666, 0.5493, 0.6564, 0.3565, 1.6861], at: [0.0427, 0.8505, 0.5139, 0.1978, 1.6622]}
      cell_6: {over: [-0.2339, 0.5711, 0.6013, 0.3898, 1.3856], at: [-0.2569, 0.8638, 0.461, 0.2373, 1.3626]}
      cell_7: {over: [0.2807, 0.8151, 0.0457, 0.6937, 1.9003], at: [0.263, 1.0589, -0.0953, 0.5909, 1.8826]}
      cell_8: {over: [0.0527, 0.7717, 0.1373, 0.6448, 1.6723], at: [0.0345, 1.0195, -0.0002, 0.5344, 1.654]}
      cell_9:
        over: [-0.179, 0.7972, 0.0828, 0.6734, 1.4404]
        at: [-0.1969, 1.0424, -0.0565, 0.5675, 1.4225]

# Measured in the simulator by set-up's own code: python -m benchmarks.calibration.shipped
/**/vision:
  ros__parameters:
    calibration:
      connect4:
        lens:
          size: [640, 480]
          focal: [538.856006, 538.8623903]
          centre: [319.7080616, 239.4426884]
          distortion: [0.0008101, -0.0015993, 7.43e-05, 0.0001191, 0.0]
        position: [0.280581, 0.6195782, 0.3396179]
        rotation: [-0.1051019, -2.5751382, 1.7155293]
        table: -0.14001
        error: 0.00314
        frame: base_link
      tictactoe:
        lens:
          size: [640, 480]
          focal: [625.2216698, 625.204651]
          centre: [319.3856062, 239.9406991]
          distortion: [-4.15e-05, -0.0002006, 0.0001874, -3.52e-05, 0.0]
        position: [0.2050895, -0.0002284, 0.5599513]
        rotation: [2.2222173, 2.2202581, 0.000374]
        table: -0.13993
        error: 0.00251
        frame: base_link
    scene:
      connect4:
        corners: [0.42475, -0.00789, 0.06963, 0.21368, -0.00791, 0.06957, 0.42434, -0.00789, -0.09074, 0.21367, -0.00791,
          -0.09103]
      tictactoe:
        corners: [0.15569, -0.04935, -0.13993, 0.1556, 0.05035, -0.13993, 0.25469, -0.04938, -0.13993, 0.25495, 0.05015, -0.13993]
