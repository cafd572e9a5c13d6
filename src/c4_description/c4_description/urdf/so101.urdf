<?xml version="1.0"?>
<!-- LeRobot's SO-101, in metres and radians. Z is up, and at the zero pose the forearm points along +X.
     Frames, limits and masses are the figures of TheRobotStudio's SO-ARM100 project, with zero at mid-range.
     The boxes are our own, fitted to its meshes. An
     effort is the 7.4 V servo's stall torque, halved for the jaw as LeRobot halves it, and a speed is an
     estimate for a loaded servo. -->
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
    <collision><origin xyz="0.0213 0 0.0075"/><geometry><box size="0.0866 0.088 0.015"/></geometry></collision>
    <collision><origin xyz="0.021 0 0.0075"/><geometry><box size="0.054 0.111 0.015"/></geometry></collision>
    <collision><origin xyz="0.011 0 0.0425"/><geometry><box size="0.084 0.05 0.055"/></geometry></collision>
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
    <collision><origin xyz="-0.0318 0 0.004"/><geometry><box size="0.0376 0.0528 0.084"/></geometry></collision>
    <collision><origin xyz="-0.0305 0 -0.0512"/><geometry><box size="0.025 0.04 0.0264"/></geometry></collision>
    <collision><origin xyz="-0.0005 0 0.0165"/><geometry><box size="0.025 0.036 0.059"/></geometry></collision>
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
    <visual><origin xyz="-0.1126 -0.0155 0.0187"/><geometry><box size="0.0248 0.0454 0.036"/></geometry><material name="servo"/></visual>
    <collision><origin xyz="-0.059 0 0.0183"/><geometry><box size="0.142 0.024 0.0634"/></geometry></collision>
    <collision><origin xyz="-0.1125 -0.0251 0.0187"/><geometry><box size="0.025 0.0262 0.036"/></geometry></collision>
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
    <visual><origin xyz="-0.1224 0.0052 0.0187"/><geometry><box size="0.0454 0.0248 0.036"/></geometry><material name="servo"/></visual>
    <collision><origin xyz="-0.05 0 0.0182"/><geometry><box size="0.124 0.024 0.062"/></geometry></collision>
    <collision><origin xyz="-0.1045 0.0035 0.0185"/><geometry><box size="0.025 0.037 0.051"/></geometry></collision>
    <collision><origin xyz="-0.131 0.0052 0.0187"/><geometry><box size="0.0281 0.0248 0.036"/></geometry></collision>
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
    <visual><origin xyz="0 -0.0424 0.0306"/><geometry><box size="0.0248 0.036 0.0454"/></geometry><material name="servo"/></visual>
    <collision><origin xyz="0 -0.015 0.0181"/><geometry><box size="0.028 0.054 0.062"/></geometry></collision>
    <collision><origin xyz="0 -0.043 0.0286"/><geometry><box size="0.0314 0.038 0.0493"/></geometry></collision>
  </link>

  <joint name="wrist_roll" type="revolute">
    <parent link="wrist_link"/><child link="gripper_link"/>
    <origin xyz="0 -0.0611 0.0181" rpy="1.5707963268 0.0486795 3.1415926536"/><axis xyz="0 0 1"/>
    <limit lower="-2.74385" upper="2.84121" velocity="3.0" effort="1.9"/>
  </joint>
  <!-- The housing, the jaw's servo, and the fixed jaw in steps down to its tip, with a sloping back. -->
  <link name="gripper_link">
    <inertial>
      <origin xyz="0.0002 0.0002 -0.0252"/><mass value="0.087"/>
      <inertia ixx="2.8e-5" iyy="4.3e-5" izz="3.5e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="-0.0125 0 -0.019"/><geometry><box size="0.045 0.048 0.038"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="0.0077 0 -0.0234"/><geometry><box size="0.0454 0.036 0.0248"/></geometry><material name="servo"/></visual>
    <visual><origin xyz="-0.0251 -0.0002 -0.042"/><geometry><box size="0.0202 0.029 0.008"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0275 -0.0002 -0.0543" rpy="0 -0.348 0"/><geometry><box size="0.007 0.022 0.0202"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0203 -0.0002 -0.0555"/><geometry><box size="0.014 0.022 0.019"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0204 -0.0002 -0.0738" rpy="0 -0.350 0"/><geometry><box size="0.007 0.0172 0.0213"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0158 -0.0002 -0.075"/><geometry><box size="0.0084 0.0172 0.02"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0163 -0.0002 -0.0893" rpy="0 -0.346 0"/><geometry><box size="0.004 0.014 0.0106"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0131 -0.0002 -0.09"/><geometry><box size="0.0065 0.014 0.01"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0128 -0.0002 -0.099" rpy="0 -0.347 0"/><geometry><box size="0.004 0.0104 0.01"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0104 -0.0002 -0.0997"/><geometry><box size="0.0051 0.0104 0.0094"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="-0.0126 0 -0.019"/><geometry><box size="0.0452 0.048 0.038"/></geometry></collision>
    <collision><origin xyz="0.0202 0 -0.0208"/><geometry><box size="0.0204 0.048 0.0304"/></geometry></collision>
    <collision><origin xyz="-0.0251 -0.0002 -0.042"/><geometry><box size="0.0202 0.029 0.008"/></geometry></collision>
    <collision><origin xyz="-0.0275 -0.0002 -0.0543" rpy="0 -0.348 0"/><geometry><box size="0.007 0.022 0.0202"/></geometry></collision>
    <collision><origin xyz="-0.0203 -0.0002 -0.0555"/><geometry><box size="0.014 0.022 0.019"/></geometry></collision>
    <collision><origin xyz="-0.0204 -0.0002 -0.0738" rpy="0 -0.350 0"/><geometry><box size="0.007 0.0172 0.0213"/></geometry></collision>
    <collision><origin xyz="-0.0158 -0.0002 -0.075"/><geometry><box size="0.0084 0.0172 0.02"/></geometry></collision>
    <collision><origin xyz="-0.0163 -0.0002 -0.0893" rpy="0 -0.346 0"/><geometry><box size="0.004 0.014 0.0106"/></geometry></collision>
    <collision><origin xyz="-0.0131 -0.0002 -0.09"/><geometry><box size="0.0065 0.014 0.01"/></geometry></collision>
    <collision><origin xyz="-0.0128 -0.0002 -0.099" rpy="0 -0.347 0"/><geometry><box size="0.004 0.0104 0.01"/></geometry></collision>
    <collision><origin xyz="-0.0104 -0.0002 -0.0997"/><geometry><box size="0.0051 0.0104 0.0094"/></geometry></collision>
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
    <visual><origin xyz="-0.0004 -0.0322 0.0189"/><geometry><box size="0.0159 0.0196 0.022"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0017 -0.051 0.0189"/><geometry><box size="0.0133 0.018 0.017"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0021 -0.0647 0.0189" rpy="0 0 -0.457"/><geometry><box size="0.006 0.0134 0.0142"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0064 -0.066 0.0189"/><geometry><box size="0.0079 0.012 0.0142"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0069 -0.076 0.0189" rpy="0 0 -0.456"/><geometry><box size="0.0046 0.0111 0.0106"/></geometry><material name="printed"/></visual>
    <visual><origin xyz="-0.0098 -0.077 0.0189"/><geometry><box size="0.005 0.01 0.0106"/></geometry><material name="printed"/></visual>
    <collision><origin xyz="0 -0.0062 0.0189"/><geometry><box size="0.02 0.0324 0.048"/></geometry></collision>
    <collision><origin xyz="-0.0004 -0.0322 0.0189"/><geometry><box size="0.0159 0.0196 0.022"/></geometry></collision>
    <collision><origin xyz="-0.0017 -0.051 0.0189"/><geometry><box size="0.0133 0.018 0.017"/></geometry></collision>
    <collision><origin xyz="-0.0021 -0.0647 0.0189" rpy="0 0 -0.457"/><geometry><box size="0.006 0.0134 0.0142"/></geometry></collision>
    <collision><origin xyz="-0.0064 -0.066 0.0189"/><geometry><box size="0.0079 0.012 0.0142"/></geometry></collision>
    <collision><origin xyz="-0.0069 -0.076 0.0189" rpy="0 0 -0.456"/><geometry><box size="0.0046 0.0111 0.0106"/></geometry></collision>
    <collision><origin xyz="-0.0098 -0.077 0.0189"/><geometry><box size="0.005 0.01 0.0106"/></geometry></collision>
  </link>
</robot>
