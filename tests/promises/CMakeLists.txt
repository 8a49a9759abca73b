gridalg_add_test(promises extremes.cpp)
gridalg_add_test(limits limits.cpp heap.cpp)
