// The vocabulary of every part: rectangles, grids, views and the grid_like concept.
#pragma once

#include <gridalg/grid/channel.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/grid/grid_view.hpp>
#include <gridalg/grid/subgrid.hpp>
#include <gridalg/grid/transformed.hpp>
#include <gridalg/grid/transposed.hpp>
