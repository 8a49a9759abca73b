gridalg_add_test(tables
  table_floats.cpp table_integers.cpp table_rows.cpp table_updates.cpp table_variances.cpp)
gridalg_add_test(windows window_floats.cpp window_inputs.cpp window_integers.cpp
  window_outputs.cpp window_vectors.cpp)
gridalg_add_test(window_opencv window_opencv.cpp NEEDS with::opencv)
