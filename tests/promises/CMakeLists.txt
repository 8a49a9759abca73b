gridalg_add_test(promises extremes.cpp)
