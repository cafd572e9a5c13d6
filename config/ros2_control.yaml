# Any arm with a ros2_control joint trajectory controller, here with an SO-101's joints. It needs no model of the arm.
# Copy this file, put in your arm's names and limits, start its controllers, and record the poses:
#
#     ./c4 teach my_rig.yaml
#
# This driver has been run against the simulator and an emulator, not yet against hardware.
# docs/rig.md and docs/drivers.md explain every key.
/**/arm:
  ros__parameters:
    driver: ros2_control
    gripper: ros2_control  # you can also use another driver's gripper, such as a servo on an Arduino
    speed: 0.4             # fractions of the maximums below
    acceleration: 0.2

    joints:  # angles are in radians, and a single value applies to every joint
      names: [shoulder_pan, shoulder_lift, elbow_flex, wrist_flex, wrist_roll]
      min: [-1.92, -1.74, -1.69, -1.65, -2.74]
      max: [1.92, 1.74, 1.69, 1.65, 2.84]
      max_speed: 3.0
      max_acceleration: 15.0
      tolerance: 0.03  # a joint this near its target has arrived; keep this larger than the joint's slack

    ros2_control:
      controller: joint_trajectory_controller  # as in `ros2 control list_controllers`
      interface: auto  # uses the FollowJointTrajectory action if control_msgs is installed, or else the topic
      joint_states: joint_states
      timeout: 1.0     # it is a fault if the arm is silent or stalled for this many seconds

      gripper_controller: gripper_controller  # or the arm's controller, if that has the gripper's joint too
      gripper_interface: auto  # uses a GripperCommand or ParallelGripperCommand action, or else the topic
      gripper_joint: gripper
      gripper_open: 0.6        # the joint's position when open, which must be wide enough for your pieces
      gripper_closed: -0.1     # its position when it has closed on nothing
      gripper_empty: 0.03      # a gripper this near to closed is empty; 0 turns that check off
      gripper_time: 0.5        # the seconds that it takes to close

    # c4 teach writes the poses below. Each is a list with one position for each joint.
    # home: [0.0, -1.0, 1.0, 0.5, 0.0]
    # connect4:
    #   dispenser: {over: [...], at: [...]}
    #   column_1: {over: [...], at: [...]}
    #   ...
