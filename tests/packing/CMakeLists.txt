gridalg_add_test(packing optimum.cpp limits.cpp cuts.cpp layouts.cpp)
gridalg_add_test(packing_reference reference.cpp NEEDS with::reference)
