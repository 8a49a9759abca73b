gridalg_add_test(io draw.cpp read.cpp)
