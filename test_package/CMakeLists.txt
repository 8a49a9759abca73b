# A user's project. Conan builds it as its test package, and .ci/packages in every other way.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
set(flags_before "${CMAKE_CXX_FLAGS};${CMAKE_CXX_STANDARD};${CMAKE_BUILD_TYPE}")

if(GRIDALG_FOLDER)
  add_subdirectory(${GRIDALG_FOLDER} gridalg)
elseif(GRIDALG_URL)
  include(FetchContent)
  FetchContent_Declare(gridalg GIT_REPOSITORY ${GRIDALG_URL} GIT_TAG ${GRIDALG_COMMIT})
  FetchContent_MakeAvailable(gridalg)
else()
  find_package(gridalg 0.1 CONFIG REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE gridalg::gridalg)

if(NOT flags_before STREQUAL "${CMAKE_CXX_FLAGS};${CMAKE_CXX_STANDARD};${CMAKE_BUILD_TYPE}"
   OR TARGET gridalg_development)
  message(FATAL_ERROR "gridalg changed this project's settings, or added its tests")
endif()
