// Cutting a grid into rectangles: visit, count, optimise and balance.
#pragma once

#include <gridalg/errors.hpp>
#include <gridalg/grid.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/partition/balance.hpp>
#include <gridalg/partition/balance_options.hpp>
#include <gridalg/partition/balance_rectilinear.hpp>
#include <gridalg/partition/balance_result.hpp>
#include <gridalg/partition/balance_weighted.hpp>
#include <gridalg/partition/best_partition.hpp>
#include <gridalg/partition/count_partitions.hpp>
#include <gridalg/partition/fewest_rectangles.hpp>
#include <gridalg/partition/for_each_partition.hpp>
#include <gridalg/partition/halo_copy.hpp>
#include <gridalg/partition/halo_options.hpp>
#include <gridalg/partition/halo_plan.hpp>
#include <gridalg/partition/labels.hpp>
#include <gridalg/partition/neighbours.hpp>
#include <gridalg/partition/objective.hpp>
#include <gridalg/partition/part_count.hpp>
#include <gridalg/partition/partition_options.hpp>
#include <gridalg/partition/partition_result.hpp>
#include <gridalg/partition/rebalance.hpp>
#include <gridalg/partition/rebalance_options.hpp>
#include <gridalg/partition/rebalance_result.hpp>
