gridalg_add_benchmark(partition exact.cpp growth.cpp)
gridalg_add_benchmark(partition_zoltan zoltan.cpp NEEDS with::zoltan MPI::MPI_CXX with::reference)
