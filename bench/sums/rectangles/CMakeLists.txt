gridalg_add_benchmark(table_rectangles searches.cpp BASELINES plain.cpp)
