file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/results)

# gridalg_add_benchmark(name sources... [NEEDS targets...]): one Google Benchmark program.
function(gridalg_add_benchmark name)
  gridalg_add_program(bench_${name} ${ARGN})
  if(TARGET bench_${name})
    target_include_directories(bench_${name} PRIVATE
      ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(bench_${name} PRIVATE benchmark::benchmark_main)
    add_test(NAME bench_${name} COMMAND bench_${name} --benchmark_min_time=0.05
      --benchmark_out=${PROJECT_BINARY_DIR}/results/${name}.json)
    set_tests_properties(bench_${name} PROPERTIES RUN_SERIAL ON FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")
  endif()
endfunction()

gridalg_add_parts()
