<?xml version="1.0"?>
<!-- An Epson C3 with a two-finger gripper, in metres and radians. Z is up, and at the zero pose the forearm points
     along +Y. Lengths and limits come from third-party models, and have not been checked against a real arm.
     Masses and efforts are not known. -->
<robot name="epson_c3">
  <material name="shell"><color rgba="0.96 0.96 0.95 1"/></material>
  <material name="trim"><color rgba="0.36 0.39 0.44 1"/></material>
  <material name="tool"><color rgba="0.30 0.33 0.38 1"/></material>

  <link name="base_link">
    <visual>
      <origin xyz="0 0 0.007"/>
      <geometry><cylinder radius="0.108" length="0.014"/></geometry><material name="trim"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.0895"/>
      <geometry><cylinder radius="0.085" length="0.151"/></geometry><material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.007"/>
      <geometry><cylinder radius="0.108" length="0.014"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.0895"/>
      <geometry><cylinder radius="0.085" length="0.151"/></geometry>
    </collision>
  </link>

  <joint name="joint_1" type="revolute">
    <parent link="base_link"/><child link="turret"/>
    <axis xyz="0 0 1"/>
    <!-- -170 to 170 degrees, at 450 a second -->
    <limit lower="-2.9670597284" upper="2.9670597284" velocity="7.8539816340" effort="0"/>
  </joint>
  <link name="turret">
    <visual>
      <origin xyz="0 0 0.169"/>
      <geometry><cylinder radius="0.081" length="0.008"/></geometry><material name="trim"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.199"/>
      <geometry><cylinder radius="0.085" length="0.052"/></geometry><material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0.005 0.232"/>
      <geometry><sphere radius="0.068"/></geometry><material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0.0475 0.271" rpy="-0.8283 0 0"/>
      <geometry><cylinder radius="0.068" length="0.1154"/></geometry><material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0.09 0.31"/>
      <geometry><sphere radius="0.068"/></geometry><material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.199"/>
      <geometry><cylinder radius="0.085" length="0.052"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.005 0.232"/>
      <geometry><sphere radius="0.068"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.0475 0.271" rpy="-0.8283 0 0"/>
      <geometry><cylinder radius="0.068" length="0.1154"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.09 0.31"/>
      <geometry><sphere radius="0.068"/></geometry>
    </collision>
  </link>

  <joint name="joint_2" type="revolute">
    <parent link="turret"/><child link="upper_arm"/>
    <origin xyz="0 0.1 0.32"/>
    <axis xyz="1 0 0"/>
    <!-- -118 to 65 degrees, at 450 a second -->
    <limit lower="-2.0594885174" upper="1.1344640138" velocity="7.8539816340" effort="0"/>
  </joint>
  <link name="upper_arm">
    <visual>
      <origin xyz="0 0 0" rpy="0 1.5707963268 0"/>
      <geometry><cylinder radius="0.062" length="0.156"/></geometry><material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 1.5707963268 0"/>
      <geometry><cylinder radius="0.044" length="0.166"/></geometry><material name="trim"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.125"/>
      <geometry><cylinder radius="0.055" length="0.25"/></geometry><material name="shell"/>
    </visual>
    <collision>
      <geometry><sphere radius="0.055"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.125"/>
      <geometry><cylinder radius="0.055" length="0.25"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0.25"/>
      <geometry><sphere radius="0.055"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0 0" rpy="0 1.5707963268 0"/>
      <geometry><cylinder radius="0.062" length="0.156"/></geometry>
    </collision>
  </link>

  <joint name="joint_3" type="revolute">
    <parent link="upper_arm"/><child link="elbow"/>
    <origin xyz="0 0 0.25"/>
    <axis xyz="1 0 0"/>
    <!-- -51 to 225 degrees, at 514 a second -->
    <limit lower="-0.8901179185" upper="3.9269908170" velocity="8.9709923553" effort="0"/>
  </joint>
  <link name="elbow">
    <visual>
      <origin xyz="0 0 0" rpy="0 1.5707963268 0"/>
      <geometry><cylinder radius="0.056" length="0.124"/></geometry><material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 1.5707963268 0"/>
      <geometry><cylinder radius="0.038" length="0.134"/></geometry><material name="trim"/>
    </visual>
    <visual>
      <origin xyz="0 0.045 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.047" length="0.09"/></geometry><material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0" rpy="0 1.5707963268 0"/>
      <geometry><cylinder radius="0.056" length="0.124"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.045 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.047" length="0.09"/></geometry>
    </collision>
  </link>

  <joint name="joint_4" type="revolute">
    <parent link="elbow"/><child link="forearm"/>
    <axis xyz="0 -1 0"/>
    <!-- -200 to 200 degrees, at 553 a second -->
    <limit lower="-3.4906585040" upper="3.4906585040" velocity="9.6516707635" effort="0"/>
  </joint>
  <link name="forearm">
    <visual>
      <origin xyz="0 0.094 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.044" length="0.008"/></geometry><material name="trim"/>
    </visual>
    <visual>
      <origin xyz="0 0.125 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.04" length="0.25"/></geometry><material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0.125 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.042" length="0.25"/></geometry>
    </collision>
  </link>

  <joint name="joint_5" type="revolute">
    <parent link="forearm"/><child link="wrist"/>
    <origin xyz="0 0.25 0"/>
    <axis xyz="1 0 0"/>
    <!-- -135 to 135 degrees, at 553 a second -->
    <limit lower="-2.3561944902" upper="2.3561944902" velocity="9.6516707635" effort="0"/>
  </joint>
  <link name="wrist">
    <visual>
      <geometry><sphere radius="0.04"/></geometry><material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 1.5707963268 0"/>
      <geometry><cylinder radius="0.022" length="0.082"/></geometry><material name="trim"/>
    </visual>
    <visual>
      <origin xyz="0 0.0325 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.03" length="0.065"/></geometry><material name="shell"/>
    </visual>
    <collision>
      <geometry><sphere radius="0.042"/></geometry>
    </collision>
    <collision>
      <origin xyz="0 0.0325 0" rpy="1.5707963268 0 0"/>
      <geometry><cylinder radius="0.03" length="0.065"/></geometry>
    </collision>
  </link>

  <joint name="joint_6" type="revolute">
    <parent link="wrist"/><child link="spindle"/>
    <origin xyz="0 0.065 0"/>
    <axis xyz="0 -1 0"/>
    <!-- -360 to 360 degrees, at 720 a second -->
    <limit lower="-6.2831853072" upper="6.2831853072" velocity="12.5663706144" effort="0"/>
  </joint>
  <link name="spindle"/>

  <!-- From here on Z points out of the flange, and X is up at the zero pose. -->
  <joint name="flange_mount" type="fixed">
    <parent link="spindle"/><child link="flange"/>
    <origin xyz="0 0 0" rpy="-1.5707963268 -1.5707963268 0"/>
  </joint>
  <link name="flange"/>

  <joint name="gripper_mount" type="fixed">
    <parent link="flange"/><child link="gripper"/>
  </joint>
  <link name="gripper">
    <visual>
      <origin xyz="0 0 0.03"/>
      <geometry><box size="0.064 0.03 0.06"/></geometry><material name="tool"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.03"/>
      <geometry><box size="0.064 0.03 0.06"/></geometry>
    </collision>
  </link>

  <!-- Between the finger tips: the frame that tool poses place. -->
  <joint name="gripper_frame_joint" type="fixed">
    <parent link="gripper"/><child link="gripper_frame_link"/>
    <origin xyz="0 0 0.11"/>
  </joint>
  <link name="gripper_frame_link"/>

  <!-- The gap between the pads. Each finger moves by half of it. -->
  <joint name="finger" type="prismatic">
    <parent link="gripper"/><child link="finger_gap"/>
    <axis xyz="1 0 0"/>
    <limit lower="0" upper="0.05" velocity="0.25" effort="0"/>
  </joint>
  <link name="finger_gap"/>

  <joint name="finger_1_slide" type="prismatic">
    <parent link="gripper"/><child link="finger_1"/>
    <axis xyz="1 0 0"/>
    <limit lower="0" upper="0.025" velocity="0.125" effort="0"/>
    <mimic joint="finger" multiplier="0.5" offset="0"/>
  </joint>
  <link name="finger_1">
    <visual>
      <origin xyz="0.002 0 0.085"/>
      <geometry><box size="0.004 0.012 0.05"/></geometry><material name="tool"/>
    </visual>
    <collision>
      <origin xyz="0.002 0 0.085"/>
      <geometry><box size="0.004 0.012 0.05"/></geometry>
    </collision>
  </link>

  <joint name="finger_2_slide" type="prismatic">
    <parent link="gripper"/><child link="finger_2"/>
    <axis xyz="-1 0 0"/>
    <limit lower="0" upper="0.025" velocity="0.125" effort="0"/>
    <mimic joint="finger" multiplier="0.5" offset="0"/>
  </joint>
  <link name="finger_2">
    <visual>
      <origin xyz="-0.002 0 0.085"/>
      <geometry><box size="0.004 0.012 0.05"/></geometry><material name="tool"/>
    </visual>
    <collision>
      <origin xyz="-0.002 0 0.085"/>
      <geometry><box size="0.004 0.012 0.05"/></geometry>
    </collision>
  </link>
</robot>
