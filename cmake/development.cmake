# What the tests, examples and benchmarks share. A consumer's build never reads this file.

set(GRIDALG_REFERENCE_DIR "$ENV{GRIDALG_REFERENCE_DIR}" CACHE PATH
  "Judge cases, published counts, boards and loads; checks that need them are left out without it")
option(GRIDALG_REQUIRE_ALL "Fail, instead of leaving checks out, when a package is missing" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(gridalg_development INTERFACE)
target_link_libraries(gridalg_development INTERFACE gridalg::gridalg)
# After the compiler's own flags and the configuration's, which stay.
set(GRIDALG_FLAGS "" CACHE STRING "More flags for g++ and clang++, to compile and to link")
if(NOT MSVC)
  separate_arguments(flags UNIX_COMMAND "${GRIDALG_FLAGS}")
  add_compile_options(${flags})
  add_link_options(${flags})
  target_compile_options(gridalg_development INTERFACE -Wall -Wextra -Wpedantic -Wconversion)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/packages.cmake)

# Adds a program that is built only if every target after NEEDS exists.
function(gridalg_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" NEEDS)
  foreach(need IN LISTS arg_NEEDS)
    if(NOT TARGET ${need})
      if(GRIDALG_REQUIRE_ALL)
        message(FATAL_ERROR "${name} needs ${need}")
      endif()
      message(STATUS "Leaving out ${name}: it needs ${need}")
      return()
    endif()
  endforeach()
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE gridalg_development ${arg_NEEDS})
endfunction()

# Adds each subfolder that has a CMakeLists.txt.
function(gridalg_add_parts)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
