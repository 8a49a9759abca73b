// Periodic patterns, and what it costs to repaint a grid to them.
#pragma once

#include <gridalg/grid.hpp>
#include <gridalg/pattern/best_motif.hpp>
#include <gridalg/pattern/cheapest_window.hpp>
#include <gridalg/pattern/makers.hpp>
#include <gridalg/pattern/pattern_cost.hpp>
#include <gridalg/pattern/repaint.hpp>
#include <gridalg/pattern/search.hpp>
#include <gridalg/pattern/window_costs.hpp>
