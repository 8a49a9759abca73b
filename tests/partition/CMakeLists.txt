gridalg_add_test(partition balance.cpp best.cpp enumerate.cpp layout.cpp)
