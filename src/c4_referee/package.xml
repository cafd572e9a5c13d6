<?xml version="1.0"?>
<package format="3">
  <name>c4_referee</name>
  <version>0.1.0</version>
  <description>The tournament's serial protocol: a machine's bridge, and the host.</description>
  <maintainer email="maintainers@c4.invalid">The c4 maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>c4_graph</exec_depend>
  <exec_depend>c4_interfaces</exec_depend>
  <exec_depend>c4_language</exec_depend>
  <exec_depend>c4_rules</exec_depend>
  <exec_depend>python3-serial</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <!-- From PyPI, with no rosdep key: msgspec. See requirements/beside-ros.txt. -->
  <test_depend>python3-pytest</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
