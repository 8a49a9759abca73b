gridalg_add_test(io read.cpp)
