gridalg_add_benchmark(table_loops table_loops.cpp)
gridalg_add_benchmark(table_opencv table_opencv.cpp NEEDS with::opencv)
gridalg_add_benchmark(window_opencv window_opencv.cpp NEEDS with::opencv)
