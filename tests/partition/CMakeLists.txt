gridalg_add_test(partition
  common/labels_and_neighbours.cpp enumerate/for_each_partition.cpp count/count_partitions.cpp
  best/best_partition.cpp balance/balance.cpp balance/balance_weighted.cpp
  balance/balance_rectilinear.cpp balance/rebalance.cpp common/halo_plan.cpp fewest/fewest_rectangles.cpp)
gridalg_add_test(partition_big_counts count/big_counts.cpp NEEDS with::boost with::gmp)
gridalg_add_test(partition_reference reference.cpp NEEDS with::gmp with::reference)
