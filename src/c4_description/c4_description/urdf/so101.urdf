<?xml version="1.0"?>
<!-- LeRobot's SO-101, in metres and radians. Z is up, and at the zero pose the forearm points along +X.
     Frames, limits and masses are the figures of TheRobotStudio's SO-ARM100 project, with zero at mid-range.
     The boxes are our own. An effort is the 7.4 V servo's stall torque, halved for the jaw as LeRobot halves it,
     and a speed is an estimate for a loaded servo. The base and shoulder never leave their place, so they have
     no collision shapes. -->
<robot name="so101">
  <material name="printed"><color rgba="0.93 0.93 0.91 1"/></material>
  <material name="servo"><color rgba="0.16 0.17 0.19 1"/></material>

  <link name="base_link">
    <inertial>
      <origin xyz="0.0137 0 0.0335"/><mass value="0.147"/>
      <inertia ixx="1.15e-4" iyy="1.36e-4" izz="1.30e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0.021 0 0.0075"/><geometry><box size="0.087 0.111 0.015"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.005 0 0.0425"/><geometry><box size="0.05 0.048 0.055"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="0.0263 0 0.0437"/><geometry><box size="0.0454 0.0248 0.036"/></geometry><material name="servo"/></visual>
  </link>

  <joint name="shoulder_pan" type="revolute">
    <parent link="base_link"/><child link="shoulder_link"/>
    <origin xyz="0.0388353 0 0.0624" rpy="3.1415926536 0 3.1415926536"/><axis xyz="0 0 1"/>
    <limit lower="-1.91986" upper="1.91986" velocity="3.0" effort="1.9"/>
  </joint>
  <link name="shoulder_link">
    <inertial>
      <origin xyz="-0.0308 0 -0.0253"/><mass value="0.1"/>
      <inertia ixx="8.4e-5" iyy="8.1e-5" izz="2.4e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="-0.032 0 0.002"/><geometry><box size="0.032 0.046 0.08"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.003 0 -0.008"/><geometry><box size="0.03 0.036 0.01"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0304 0 -0.0417"/><geometry><box size="0.0248 0.036 0.0454"/></geometry><material name="servo"/></visual>
  </link>

  <joint name="shoulder_lift" type="revolute">
    <parent link="shoulder_link"/><child link="upper_arm_link"/>
    <origin xyz="-0.0303992 -0.0182778 -0.0542" rpy="-1.5707963268 -1.5707963268 0"/><axis xyz="0 0 1"/>
    <limit lower="-1.74533" upper="1.74533" velocity="3.0" effort="1.9"/>
  </joint>
  <link name="upper_arm_link">
    <inertial>
      <origin xyz="-0.0898 -0.0084 0.0184"/><mass value="0.103"/>
      <inertia ixx="4.1e-5" iyy="1.47e-4" izz="1.42e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="-0.056 0 0.0182"/><geometry><box size="0.136 0.024 0.062"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="-0.056 0 0.0182"/><geometry><box size="0.136 0.024 0.062"/></geometry></collision>
    <visual><origin xyz="-0.1126 -0.0155 0.0187"/><geometry><box size="0.0248 0.0454 0.036"/></geometry><material name="servo"/></visual>
    <collision><origin xyz="-0.1126 -0.0155 0.0187"/><geometry><box size="0.0248 0.0454 0.036"/></geometry></collision>
  </link>

  <joint name="elbow_flex" type="revolute">
    <parent link="upper_arm_link"/><child link="lower_arm_link"/>
    <origin xyz="-0.11257 -0.028 0" rpy="0 0 1.5707963268"/><axis xyz="0 0 1"/>
    <limit lower="-1.69" upper="1.69" velocity="3.0" effort="1.9"/>
  </joint>
  <link name="lower_arm_link">
    <inertial>
      <origin xyz="-0.0981 0.0032 0.0183"/><mass value="0.104"/>
      <inertia ixx="2.9e-5" iyy="1.60e-4" izz="1.45e-4" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="-0.05 0 0.0182"/><geometry><box size="0.124 0.024 0.062"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="-0.05 0 0.0182"/><geometry><box size="0.124 0.024 0.062"/></geometry></collision>
    <visual><origin xyz="-0.1224 0.0052 0.0187"/><geometry><box size="0.0454 0.0248 0.036"/></geometry><material name="servo"/></visual>
    <collision><origin xyz="-0.1224 0.0052 0.0187"/><geometry><box size="0.0454 0.0248 0.036"/></geometry></collision>
  </link>

  <joint name="wrist_flex" type="revolute">
    <parent link="lower_arm_link"/><child link="wrist_link"/>
    <origin xyz="-0.1349 0.0052 0" rpy="0 0 -1.5707963268"/><axis xyz="0 0 1"/>
    <limit lower="-1.65806" upper="1.65806" velocity="3.0" effort="1.9"/>
  </joint>
  <link name="wrist_link">
    <inertial>
      <origin xyz="-0.0001 -0.0386 0.0281"/><mass value="0.079"/>
      <inertia ixx="3.7e-5" iyy="2.5e-5" izz="2.1e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 -0.011 0.0181"/><geometry><box size="0.028 0.046 0.062"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="0 -0.011 0.0181"/><geometry><box size="0.028 0.046 0.062"/></geometry></collision>
    <visual><origin xyz="0 -0.0424 0.0306"/><geometry><box size="0.0248 0.036 0.0454"/></geometry><material name="servo"/></visual>
    <collision><origin xyz="0 -0.0424 0.0306"/><geometry><box size="0.0248 0.036 0.0454"/></geometry></collision>
  </link>

  <joint name="wrist_roll" type="revolute">
    <parent link="wrist_link"/><child link="gripper_link"/>
    <origin xyz="0 -0.0611 0.0181" rpy="1.5707963268 0.0486795 3.1415926536"/><axis xyz="0 0 1"/>
    <limit lower="-2.74385" upper="2.84121" velocity="3.0" effort="1.9"/>
  </joint>
  <!-- The housing, the jaw's servo, and the fixed jaw in three steps down to its tip. -->
  <link name="gripper_link">
    <inertial>
      <origin xyz="0.0002 0.0002 -0.0252"/><mass value="0.087"/>
      <inertia ixx="2.8e-5" iyy="4.3e-5" izz="3.5e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="-0.0125 0 -0.019"/><geometry><box size="0.045 0.048 0.038"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="-0.0125 0 -0.019"/><geometry><box size="0.045 0.048 0.038"/></geometry></collision>
    <visual><origin xyz="0.0077 0 -0.0234"/><geometry><box size="0.0454 0.036 0.0248"/></geometry><material name="servo"/></visual>
    <collision><origin xyz="0.0077 0 -0.0234"/><geometry><box size="0.0454 0.036 0.0248"/></geometry></collision>
    <visual><origin xyz="-0.022 0 -0.052"/><geometry><box size="0.018 0.024 0.028"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="-0.022 0 -0.052"/><geometry><box size="0.018 0.024 0.028"/></geometry></collision>
    <visual><origin xyz="-0.0165 0 -0.077"/><geometry><box size="0.011 0.016 0.022"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="-0.0165 0 -0.077"/><geometry><box size="0.011 0.016 0.022"/></geometry></collision>
    <visual><origin xyz="-0.0109 0 -0.0962"/><geometry><box size="0.006 0.01 0.0164"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="-0.0109 0 -0.0962"/><geometry><box size="0.006 0.01 0.0164"/></geometry></collision>
  </link>

  <!-- On the fixed jaw's face, 6 mm from its tip. Z is along the jaw, and X points into it, away from what it holds. -->
  <joint name="gripper_frame_joint" type="fixed">
    <parent link="gripper_link"/><child link="gripper_frame_link"/>
    <origin xyz="-0.0079 -0.000218 -0.0981274" rpy="0 3.1415926536 0"/>
  </joint>
  <link name="gripper_frame_link"/>

  <!-- At 0 the jaws are parallel and 16 mm apart. The gap at the tool's frame changes by 75 mm a radian. -->
  <joint name="gripper" type="revolute">
    <parent link="gripper_link"/><child link="moving_jaw_so101_v1_link"/>
    <origin xyz="0.0202 0.0188 -0.0234" rpy="1.5707963268 0 0"/><axis xyz="0 0 1"/>
    <limit lower="-0.174533" upper="1.74533" velocity="3.0" effort="0.95"/>
  </joint>
  <link name="moving_jaw_so101_v1_link">
    <inertial>
      <origin xyz="-0.0016 -0.03 0.0193"/><mass value="0.012"/>
      <inertia ixx="6.6e-6" iyy="1.9e-6" izz="5.3e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 -0.006 0.0189"/><geometry><box size="0.02 0.032 0.048"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="0 -0.006 0.0189"/><geometry><box size="0.02 0.032 0.048"/></geometry></collision>
    <visual><origin xyz="0 -0.033 0.0189"/><geometry><box size="0.015 0.022 0.022"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="0 -0.033 0.0189"/><geometry><box size="0.015 0.022 0.022"/></geometry></collision>
    <visual><origin xyz="-0.004 -0.055 0.0189"/><geometry><box size="0.011 0.022 0.016"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="-0.004 -0.055 0.0189"/><geometry><box size="0.011 0.022 0.016"/></geometry></collision>
    <visual><origin xyz="-0.0093 -0.0735 0.0189"/><geometry><box size="0.006 0.015 0.01"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="-0.0093 -0.0735 0.0189"/><geometry><box size="0.006 0.015 0.01"/></geometry></collision>
  </link>
</robot>
