gridalg_add_benchmark(packing SCALAR chips.cpp scale.cpp BASELINES textbook.cpp)
gridalg_add_benchmark(packing_highs SCALAR highs.cpp NEEDS with::highs with::reference)
