gridalg_add_test(partition balance.cpp best.cpp count.cpp enumerate.cpp layout.cpp)
gridalg_add_test(partition_big_counts big_counts.cpp NEEDS with::boost with::gmp)
gridalg_add_test(partition_reference reference.cpp NEEDS with::gmp with::reference)
