gridalg_add_benchmark(table_loops loops.cpp BASELINES plain.cpp)
gridalg_add_benchmark(table_opencv opencv.cpp NEEDS with::opencv)
gridalg_add_benchmark(table_inputs inputs.cpp)
