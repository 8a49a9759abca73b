// Every reader of grids, without the writers.
#pragma once

#include <gridalg/io/read_digits.hpp>
#include <gridalg/io/read_esri_grid.hpp>
#include <gridalg/io/read_grid.hpp>
