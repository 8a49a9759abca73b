gridalg_add_benchmark(packing textbook.cpp scale.cpp)
gridalg_add_benchmark(packing_highs highs.cpp NEEDS with::highs with::reference)
