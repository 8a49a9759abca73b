gridalg_add_benchmark(table_loops loops.cpp)
gridalg_add_benchmark(table_opencv opencv.cpp NEEDS with::opencv)
