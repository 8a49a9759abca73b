gridalg_add_test(tables
  table_floats.cpp table_integers.cpp table_rows.cpp table_updates.cpp table_variances.cpp)
