# Builds everything compiled into one prefix: a wheel, or a checkout's environment.
# It is kept out of the repository's root, which colcon would otherwise take for a package.
cmake_minimum_required(VERSION 3.20)
project(c4 C CXX)
include(ExternalProject)

find_package(Python REQUIRED COMPONENTS Interpreter)
get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
set(stage "${CMAKE_CURRENT_BINARY_DIR}/stage")
execute_process(
  COMMAND "${Python_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/ros_prefix.py"
  OUTPUT_VARIABLE ros OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

set(with_ros "${CMAKE_COMMAND}" -E env "AMENT_PREFIX_PATH=${ros}" "CMAKE_PREFIX_PATH=${ros}" "${CMAKE_COMMAND}")
set(common -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
  "-DCMAKE_INSTALL_PREFIX=${stage}" -DBUILD_TESTING=OFF -DCMAKE_INSTALL_MESSAGE=NEVER -Wno-dev)

# Unoptimised: generated glue takes twice as long to compile with -O2, and is never the slow part.
ExternalProject_Add(interfaces
  SOURCE_DIR "${root}/src/c4_interfaces"
  CONFIGURE_COMMAND ${with_ros} -S <SOURCE_DIR> -B <BINARY_DIR> ${common} -DCMAKE_BUILD_TYPE=None
    "-DPython3_EXECUTABLE=${Python_EXECUTABLE}" -DPYTHON_INSTALL_DIR=python
  BUILD_COMMAND ${with_ros} --build <BINARY_DIR>
  INSTALL_COMMAND ${with_ros} --install <BINARY_DIR> --strip
  BUILD_ALWAYS ON)
ExternalProject_Add(search
  SOURCE_DIR "${root}/src/c4_brain/search"
  CONFIGURE_COMMAND "${CMAKE_COMMAND}" -S <SOURCE_DIR> -B <BINARY_DIR> ${common} -DCMAKE_BUILD_TYPE=Release
  BUILD_ALWAYS ON)

if(SKBUILD)
  set(prefix "${SKBUILD_DATA_DIR}")
  set(modules "${SKBUILD_PLATLIB_DIR}")
  install(DIRECTORY "${root}/launch" "${root}/config" DESTINATION "${prefix}/share/c4_bringup"
    PATTERN __pycache__ EXCLUDE)
  install(FILES "${root}/src/c4_bringup/resource/c4_bringup"
    DESTINATION "${prefix}/share/ament_index/resource_index/packages")
else()
  set(prefix .)
  set(modules "${Python_SITEARCH}")
endif()
install(DIRECTORY "${stage}/lib" "${stage}/share" DESTINATION "${prefix}" PATTERN cmake EXCLUDE)
install(DIRECTORY "${stage}/python/c4_interfaces" DESTINATION "${modules}" PATTERN __pycache__ EXCLUDE)
