gridalg_add_test(tiling pieces.cpp counts.cpp searches.cpp)
gridalg_add_test(tiling_big_numbers big_numbers.cpp NEEDS with::gmp with::boost)
gridalg_add_test(tiling_reference reference.cpp NEEDS with::gmp with::reference)
