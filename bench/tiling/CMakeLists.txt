gridalg_add_benchmark(tiling counts.cpp searches.cpp)
gridalg_add_benchmark(tiling_big_numbers big_numbers.cpp NEEDS with::gmp)
