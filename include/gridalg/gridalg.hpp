// Everything but opencv.hpp.
#pragma once

#include <gridalg/errors.hpp>
#include <gridalg/grid.hpp>
#include <gridalg/io.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/partition.hpp>
#include <gridalg/pattern.hpp>
#include <gridalg/sums.hpp>
#include <gridalg/tiling.hpp>
