// Pieces on a board: count, find, list and sample tilings, and pack the most value.
#pragma once

#include <gridalg/count_like.hpp>
#include <gridalg/errors.hpp>
#include <gridalg/grid.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/cells.hpp>
#include <gridalg/tiling/cheapest_tiling.hpp>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/count_tilings_by_length.hpp>
#include <gridalg/tiling/find_tiling.hpp>
#include <gridalg/tiling/for_each_tiling.hpp>
#include <gridalg/tiling/labels.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <gridalg/tiling/modular.hpp>
#include <gridalg/tiling/orientation.hpp>
#include <gridalg/tiling/packing.hpp>
#include <gridalg/tiling/pentomino.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <gridalg/tiling/placement_function.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <gridalg/tiling/random_engine.hpp>
#include <gridalg/tiling/rectangle.hpp>
#include <gridalg/tiling/tiling_sampler.hpp>
