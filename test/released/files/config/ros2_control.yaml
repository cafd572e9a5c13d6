# Any arm with a ros2_control joint trajectory controller, here with an SO-101's joints. It needs no model of the arm.
# Copy this file, put in your arm's names and limits, start its controllers, and record the poses:
#
#     ./c4 teach my_rig.yaml
#
# This driver has been run against the simulator and an emulator, not yet against hardware. Keys: docs/{rig,drivers}.md
/**/arm:
  ros__parameters:
    driver: ros2_control
    gripper: ros2_control  # or another driver's, such as a servo on an Arduino
    speed: 0.4             # fractions of the maximums below
    acceleration: 0.2

    joints:  # radians; one value stands for every joint
      names: [shoulder_pan, shoulder_lift, elbow_flex, wrist_flex, wrist_roll]
      min: [-1.92, -1.74, -1.69, -1.65, -2.74]
      max: [1.92, 1.74, 1.69, 1.65, 2.84]
      max_speed: 3.0
      max_acceleration: 15.0
      tolerance: 0.03  # this near, a joint has arrived; keep it above the joint's play

    ros2_control:
      controller: joint_trajectory_controller  # as in `ros2 control list_controllers`
      interface: auto  # FollowJointTrajectory where control_msgs imports, and otherwise the controller's topic
      joint_states: joint_states
      timeout: 1.0     # s; a silence or a stall this long is a fault

      gripper_controller: gripper_controller
      gripper_interface: auto  # GripperCommand or ParallelGripperCommand, and otherwise a trajectory topic
      gripper_joint: gripper
      gripper_open: 0.6        # in that joint's unit: wide enough for your pieces
      gripper_closed: -0.1     # on nothing
      gripper_empty: 0.03      # this near closed, it holds nothing; 0 if it cannot tell
      gripper_time: 0.5        # s from open to closed

    # c4 teach writes these, one position a joint:
    # home: [0.0, -1.0, 1.0, 0.5, 0.0]
    # connect4:
    #   dispenser: {over: [...], at: [...]}
    #   column_1: {over: [...], at: [...]}
    #   ...
