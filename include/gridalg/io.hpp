// Text in; text and SVG out.
#pragma once

#include <gridalg/io/read.hpp>
#include <gridalg/io/to_svg.hpp>
#include <gridalg/io/to_text.hpp>
