gridalg_add_test(io draw/pictures.cpp read/letters.cpp read/numbers.cpp read/streams.cpp
  read/esri.cpp)
