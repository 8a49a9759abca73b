cmake_minimum_required(VERSION 3.21)

# The version is written in the port's manifest, which can read no other file.
file(READ ${CMAKE_CURRENT_LIST_DIR}/packaging/vcpkg/gridalg/vcpkg.json manifest)
string(JSON version GET "${manifest}" version)
project(gridalg VERSION ${version} LANGUAGES CXX DESCRIPTION "Exact, fast algorithms on 2D grids")

option(GRIDALG_BUILD_TESTS "Build the tests and examples" OFF)
option(GRIDALG_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(GRIDALG_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

find_package(Threads REQUIRED)

add_library(gridalg INTERFACE)
add_library(gridalg::gridalg ALIAS gridalg)
target_include_directories(gridalg INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(gridalg INTERFACE cxx_std_20)
target_link_libraries(gridalg INTERFACE Threads::Threads)

if(GRIDALG_INSTALL)
  include(cmake/install.cmake)
endif()

if(GRIDALG_BUILD_TESTS OR GRIDALG_BUILD_BENCHMARKS)
  include(cmake/development.cmake)
  enable_testing()
endif()
if(GRIDALG_BUILD_TESTS)
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
if(GRIDALG_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
