gridalg_add_test(grid grid.cpp)
gridalg_add_test(eigen eigen.cpp NEEDS with::eigen)
gridalg_add_test(mdspan mdspan.cpp NEEDS with::mdspan)
gridalg_add_test(opencv opencv.cpp NEEDS with::opencv)
