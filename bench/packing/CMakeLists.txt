gridalg_add_benchmark(packing SCALAR textbook.cpp scale.cpp)
gridalg_add_benchmark(packing_highs SCALAR highs.cpp NEEDS with::highs with::reference)
