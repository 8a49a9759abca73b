gridalg_add_benchmark(partition
  best/best_partition.cpp enumerate/for_each_partition.cpp balance/growth.cpp
  count/count_partitions.cpp labels.cpp fewest_rectangles.cpp
  BASELINES textbook.cpp)
gridalg_add_benchmark(partition_zoltan SCALAR balance/zoltan.cpp balance/rectilinear.cpp
  NEEDS with::zoltan MPI::MPI_CXX with::reference)
