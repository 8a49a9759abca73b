gridalg_add_benchmark(io read.cpp)
