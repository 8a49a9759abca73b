// Cutting a grid into rectangles: visit, count, optimise and balance.
#pragma once

#include <gridalg/errors.hpp>
#include <gridalg/grid.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/partition/balance.hpp>
#include <gridalg/partition/balance_weighted.hpp>
#include <gridalg/partition/best.hpp>
#include <gridalg/partition/count.hpp>
#include <gridalg/partition/enumerate.hpp>
#include <gridalg/partition/labels.hpp>
#include <gridalg/partition/neighbours.hpp>
#include <gridalg/partition/options.hpp>
