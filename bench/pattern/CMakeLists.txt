gridalg_add_benchmark(pattern cheapest_window.cpp costs.cpp)
