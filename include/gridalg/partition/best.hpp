// A shorter path to best_partition.
#pragma once

#include <gridalg/partition/best_partition.hpp>
