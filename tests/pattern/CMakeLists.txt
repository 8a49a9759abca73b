gridalg_add_test(pattern costs.cpp counting.cpp motifs.cpp)
