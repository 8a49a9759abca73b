// Seeded grids, and printing, so that a failure shows its input.
#pragma once

#include <catch2/catch_tostring.hpp>
#include <gridalg/grid.hpp>
#include <string>
#include "support/random.hpp"

template <>
struct Catch::StringMaker<gridalg::shape> {
  static std::string convert(gridalg::shape size) { return to_string(size); }
};

template <>
struct Catch::StringMaker<gridalg::cell> {
  static std::string convert(gridalg::cell where) { return to_string(where); }
};

template <>
struct Catch::StringMaker<gridalg::rect> {
  static std::string convert(const gridalg::rect& area) { return to_string(area); }
};

template <class T>
struct Catch::is_range<gridalg::grid<T>> : std::false_type {};

template <class T>
struct Catch::StringMaker<gridalg::grid<T>> {
  static std::string convert(const gridalg::grid<T>& cells) {
    std::string text = to_string(shape_of(cells));
    if (cells.rows() * cells.cols() > 1000) return text;
    for (gridalg::index_t row = 0; row < cells.rows(); ++row) {
      text += '\n';
      for (gridalg::index_t col = 0; col < cells.cols(); ++col) {
        if constexpr (std::is_integral_v<T> && !std::is_same_v<T, char>) {
          text += std::to_string(cells(row, col)) + ' ';
        } else {
          text += Detail::stringify(cells(row, col)) + ' ';
        }
      }
    }
    return text;
  }
};
