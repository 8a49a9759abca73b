// Pieces on a board: count, find, list and sample tilings, and pack the most value.
#pragma once

#include <gridalg/errors.hpp>
#include <gridalg/grid.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board.hpp>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/find_tiling.hpp>
#include <gridalg/tiling/labels.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <gridalg/tiling/modular.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <gridalg/tiling/tiling_sampler.hpp>
