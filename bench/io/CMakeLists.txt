gridalg_add_benchmark(io SCALAR read.cpp BASELINES plain.cpp)
