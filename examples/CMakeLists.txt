# tour.cpp is left out: the README builds it with one command, and CI runs that.
foreach(name balance chips find_pattern focal pack repaint three_rectangles)
  gridalg_add_program(${name} ${name}.cpp)
endforeach()
gridalg_add_program(count count.cpp NEEDS with::gmp)
gridalg_add_program(threshold threshold.cpp NEEDS with::stb)
gridalg_add_program(heat heat.cpp NEEDS MPI::MPI_CXX)
