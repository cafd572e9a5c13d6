cmake_minimum_required(VERSION 3.20)
project(c4_interfaces)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(std_msgs REQUIRED)

file(GLOB definitions RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${definitions} DEPENDENCIES std_msgs)

# Most of the build is spent parsing the same C++ headers for each message, so parse them once.
foreach(support IN ITEMS cpp fastrtps_c fastrtps_cpp)
  if(TARGET ${PROJECT_NAME}__rosidl_typesupport_${support})
    set_target_properties(${PROJECT_NAME}__rosidl_typesupport_${support} PROPERTIES
      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${PROJECT_NAME}__rosidl_typesupport_${support} PRIVATE -Wno-redundant-decls)
  endif()
endforeach()
if(TARGET ${PROJECT_NAME}__rosidl_typesupport_introspection_cpp)  # its files cannot be joined
  target_precompile_headers(${PROJECT_NAME}__rosidl_typesupport_introspection_cpp PRIVATE
    <algorithm> <array> <memory> <string> <vector>)
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
