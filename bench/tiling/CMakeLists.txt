gridalg_add_benchmark(tiling SCALAR
  sweep/counts.cpp sweep/sampler.cpp search/searches.cpp strip/long_strips.cpp
  BASELINES textbook.cpp sweep/flat_pieces.cpp)
gridalg_add_benchmark(tiling_big_numbers SCALAR sweep/big_numbers.cpp
  BASELINES textbook.cpp sweep/big_textbook.cpp NEEDS with::gmp)
gridalg_add_program(tiling_records records/records.cpp NEEDS benchmark::benchmark)
