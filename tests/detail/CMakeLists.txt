gridalg_add_test(detail arithmetic.cpp budget.cpp containers.cpp threads.cpp)
