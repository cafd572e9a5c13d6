<?xml version="1.0"?>
<package format="3">
  <name>c4_sim</name>
  <version>0.1.0</version>
  <description>The robot's world in MuJoCo, which looks like a camera and a ros2_control robot.</description>
  <maintainer email="maintainers@c4.invalid">The c4 maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>c4_arm</exec_depend>
  <exec_depend>c4_description</exec_depend>
  <exec_depend>c4_geometry</exec_depend>
  <exec_depend>c4_graph</exec_depend>
  <exec_depend>c4_interfaces</exec_depend>
  <exec_depend>c4_language</exec_depend>
  <exec_depend>c4_rules</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>trajectory_msgs</exec_depend>
  <exec_depend>urdfdom_py</exec_depend>
  <!-- From PyPI, with no rosdep key: mujoco. See requirements/beside-ros.txt. -->
  <test_depend>python3-pytest</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
