gridalg_add_test(detail arithmetic.cpp budget.cpp threads.cpp)
