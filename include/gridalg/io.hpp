// Text in; text and SVG out.
#pragma once

#include <gridalg/io/draw_partition.hpp>
#include <gridalg/io/draw_tiling.hpp>
#include <gridalg/io/read.hpp>
#include <gridalg/io/write.hpp>
