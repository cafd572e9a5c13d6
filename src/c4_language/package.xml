<?xml version="1.0"?>
<package format="3">
  <name>c4_language</name>
  <version>0.1.0</version>
  <description>What the robot says, and its catalogues.</description>
  <maintainer email="maintainers@c4.invalid">The c4 maintainers</maintainer>
  <license>Apache-2.0</license>

  <!-- From PyPI, with no rosdep key: fluent.runtime. -->
  <test_depend>python3-pytest</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
