# The expression keeps a generator from adding a folder for the configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
include_directories(${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/tests)

add_library(bench_harness OBJECT support/harness.cpp support/instruction_set.cpp)
target_link_libraries(bench_harness PUBLIC gridalg_development benchmark::benchmark)

set(baseline_architectures native)
if(LINUX AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  list(APPEND baseline_architectures x86-64-v3)
endif()

# Builds a program's baselines for each architecture, under one name in different folders; --avx2
# has the loader take the second. They are shared libraries that bind to their own functions, since
# a linker would merge the inline functions that both sides use, and give one side the other's code.
function(gridalg_add_baselines program)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;NEEDS")
  foreach(architecture IN LISTS baseline_architectures)
    set(library ${program}_${architecture})
    add_library(${library} SHARED ${arg_SOURCES}
      ${PROJECT_SOURCE_DIR}/bench/support/baseline_architecture.cpp)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME ${program} WINDOWS_EXPORT_ALL_SYMBOLS ON
      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${architecture})
    target_link_libraries(${library} PRIVATE gridalg_development ${arg_NEEDS})
    target_compile_definitions(${library} PRIVATE BASELINE_ARCHITECTURE="${architecture}")
    if(NOT MSVC)
      target_compile_options(${library} PRIVATE -O3 -march=${architecture})
    endif()
    if(LINUX)
      target_compile_options(${library} PRIVATE -fno-semantic-interposition)
      target_link_options(${library} PRIVATE LINKER:-Bsymbolic-functions)
      target_link_options(${program} PRIVATE LINKER:--enable-new-dtags)
    endif()
    add_dependencies(${program} ${library})
  endforeach()
  target_link_libraries(${program} PRIVATE ${program}_native)
endfunction()

# gridalg_add_benchmark(name [SCALAR] sources... [BASELINES sources...] [NEEDS targets...])
# SCALAR tells scripts/speed_report.py that the vector width matters too little for a second run. The
# first word of the name tells it the job: window, table, pattern, partition, tiling, packing or io.
function(gridalg_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg SCALAR "" "BASELINES;NEEDS")
  gridalg_add_program(bench_${name} ${arg_UNPARSED_ARGUMENTS} NEEDS ${arg_NEEDS})
  if(NOT TARGET bench_${name})
    return()
  endif()
  target_link_libraries(bench_${name} PRIVATE bench_harness)
  gridalg_add_baselines(bench_${name} SOURCES ${arg_BASELINES} NEEDS ${arg_NEEDS})
  add_test(NAME bench_${name} COMMAND bench_${name})
  set_tests_properties(bench_${name} PROPERTIES RUN_SERIAL ON)
  if(arg_SCALAR)
    set_property(TEST bench_${name} APPEND PROPERTY LABELS scalar)
  endif()
  if(with::opencv IN_LIST arg_NEEDS)
    set_property(TEST bench_${name} APPEND PROPERTY LABELS opencv)
  endif()
endfunction()

gridalg_add_parts()
