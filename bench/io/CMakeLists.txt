gridalg_add_benchmark(io SCALAR text.cpp BASELINES plain.cpp)
