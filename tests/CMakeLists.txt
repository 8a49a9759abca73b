# Every test file includes Catch2 and much of the standard library, so those are compiled once.
add_library(test_support OBJECT support/main.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC gridalg_development Catch2::Catch2)
target_precompile_headers(test_support PRIVATE
  <catch2/catch_test_macros.hpp> <catch2/catch_template_test_macros.hpp>
  <catch2/generators/catch_generators.hpp> <catch2/matchers/catch_matchers_string.hpp>
  <algorithm> <functional> <map> <memory> <random> <set> <span> <sstream> <thread>)

set(GRIDALG_TEST_FILTER "" CACHE STRING "A Catch2 test specification, such as ~[slow]")
if(GRIDALG_TEST_FILTER)
  set(filter ${GRIDALG_TEST_FILTER}~[.] --allow-running-no-tests)
endif()

# gridalg_add_test(name sources... [NEEDS targets...]): one Catch2 program.
function(gridalg_add_test name)
  gridalg_add_program(test_${name} ${ARGN})
  if(TARGET test_${name})
    target_link_libraries(test_${name} PRIVATE test_support)
    target_precompile_headers(test_${name} REUSE_FROM test_support)
    # As one unit, a program compiles the library's code once and not for each of its files.
    set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON)
    add_test(NAME ${name} COMMAND test_${name} ${filter})
  endif()
endfunction()

gridalg_add_parts()
