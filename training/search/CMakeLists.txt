# The programs that learn the search's weights. Each includes a search's source, so that it can watch or change it.
cmake_minimum_required(VERSION 3.16)
project(c4search_training C)

find_package(Threads REQUIRED)
set(search "${CMAKE_CURRENT_SOURCE_DIR}/../../src/c4_brain/search")
set(CMAKE_C_STANDARD 11)
add_compile_options(-O3 -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
include_directories("${search}")
link_libraries(Threads::Threads m)

add_library(solver OBJECT "${search}/book.c" "${search}/score.c" "${search}/solver.c" "${search}/table.c")
add_executable(tune tune.c $<TARGET_OBJECTS:solver>)
add_executable(train train.c $<TARGET_OBJECTS:solver>)
add_executable(tune_popout tune_popout.c)
target_compile_options(tune_popout PRIVATE -Wno-unused-function)
