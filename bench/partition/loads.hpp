// Generated loads, modelled on what simulations meet. None was used to tune balance.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <gridalg/grid.hpp>
#include "support/random.hpp"

namespace generated {

using gridalg::index_t;
using loads = gridalg::grid<std::int64_t>;

template <class Function>
loads tabulate(gridalg::shape size, Function at) {
  loads cells(size);
  for (index_t row = 0; row < size.rows; ++row) {
    for (index_t col = 0; col < size.cols; ++col) {
      cells(row, col) =
          static_cast<std::int64_t>(at(static_cast<double>(row), static_cast<double>(col)));
    }
  }
  return cells;
}

/// The cells that random walks pass through: clustered particles.
inline loads particles() {
  support::random_source random(101);
  loads cells(401, 467);
  for (int walk = 0; walk < 60; ++walk) {
    gridalg::cell at{random.between(0, cells.rows() - 1), random.between(0, cells.cols() - 1)};
    for (int step = 0; step < 20'000; ++step) {
      at.row = (at.row + cells.rows() + random.between(-1, 1)) % cells.rows();
      at.col = (at.col + cells.cols() + random.between(-1, 1)) % cells.cols();
      ++cells(at.row, at.col);
    }
  }
  return cells;
}

/// A wavy front, at which a cell takes thirty times the work.
inline loads shock_front() {
  return tabulate({350, 610}, [](double row, double col) {
    const double distance = (col - 200 - 0.5 * row - 40 * std::sin(row / 37)) / 9;
    return 10 + 300 * std::exp(-distance * distance);
  });
}

/// Overlapping patches, each of which doubles the work: a refined mesh.
inline loads refined_mesh() {
  support::random_source random(102);
  loads cells(449, 449, 1);
  for (int patch = 0; patch < 25; ++patch) {
    const gridalg::rect area = random.rect(shape_of(cells));
    for (index_t row = area.row; row < area.row + area.rows; ++row) {
      for (index_t col = area.col; col < area.col + area.cols; ++col) cells(row, col) *= 2;
    }
  }
  return cells;
}

/// The depth of a sea with a rough coast, and no load on land.
inline loads sea_depth() {
  support::random_source random(103);
  std::array<std::array<double, 3>, 24> waves{};
  for (auto& wave : waves)
    wave = {random.between<double>(-1, 1), random.between<double>(-1, 1),
            random.between<double>(0, 7)};
  return tabulate({320, 640}, [&](double row, double col) {
    double depth = 0.3;
    double frequency = 0.02;
    for (const auto& [down, across, phase] : waves) {
      depth += std::sin((down * row + across * col) * frequency + phase) * 0.02 / frequency;
      frequency *= 1.15;
    }
    return std::max(depth, 0.0) * 25;
  });
}

/// The non-zeros of a matrix that thin out away from the diagonal.
inline loads banded_matrix() {
  support::random_source random(104);
  return tabulate({500, 500}, [&](double row, double col) {
    return random.chance(12 / (12 + std::abs(row - col)));
  });
}

}  // namespace generated
