<?xml version="1.0"?>
<package format="3">
  <name>c4_setup</name>
  <version>0.1.0</version>
  <description>Shows an arm its table, and checks each part of a rig.</description>
  <maintainer email="maintainers@c4.invalid">The c4 maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>c4_arm</exec_depend>
  <exec_depend>c4_brain</exec_depend>
  <exec_depend>c4_description</exec_depend>
  <exec_depend>c4_geometry</exec_depend>
  <exec_depend>c4_graph</exec_depend>
  <exec_depend>c4_guard</exec_depend>
  <exec_depend>c4_language</exec_depend>
  <exec_depend>c4_referee</exec_depend>
  <exec_depend>c4_rules</exec_depend>
  <exec_depend>c4_serial</exec_depend>
  <exec_depend>c4_sim</exec_depend>
  <exec_depend>c4_ui</exec_depend>
  <exec_depend>c4_vision</exec_depend>
  <!-- From PyPI, with no rosdep key: msgspec. See requirements/beside-ros.txt. -->
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-yaml</exec_depend>
  <test_depend>python3-pytest</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
