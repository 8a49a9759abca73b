// Sums of rectangles: tables for any rectangle, and windows that slide.
#pragma once

#include <gridalg/grid.hpp>
#include <gridalg/sums/dynamic_sum_2d.hpp>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include <gridalg/sums/rect_accumulator.hpp>
#include <gridalg/sums/variance_table.hpp>
#include <gridalg/sums/window_search.hpp>
#include <gridalg/sums/window_stream.hpp>
#include <gridalg/sums/windows.hpp>
