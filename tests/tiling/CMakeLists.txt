gridalg_add_test(tiling
  model/pieces.cpp sweep/counts.cpp dense/forms.cpp count/methods.cpp sample/choices.cpp
  search/searches.cpp strip/strips.cpp)
gridalg_add_test(tiling_big_numbers sweep/big_numbers.cpp NEEDS with::gmp with::boost)
gridalg_add_test(tiling_reference reference.cpp NEEDS with::gmp with::reference)
