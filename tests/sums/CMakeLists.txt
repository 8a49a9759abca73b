gridalg_add_test(tables tables/floats.cpp tables/integers.cpp tables/updates.cpp tables/variances.cpp
  tables/rectangles.cpp)
gridalg_add_test(windows windows/floats.cpp windows/inputs.cpp windows/integers.cpp windows/outputs.cpp
  windows/pixels.cpp windows/options.cpp)
gridalg_add_test(window_opencv windows/opencv.cpp NEEDS with::opencv)
