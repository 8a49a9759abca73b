gridalg_add_test(simd rows.cpp vectors.cpp)
