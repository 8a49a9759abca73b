gridalg_add_benchmark(pattern cheapest_window.cpp other_calls.cpp BASELINES plain.cpp)
