// Sizes, positions and rectangles.
#pragma once

#include <cstddef>
#include <gridalg/detail/error.hpp>
#include <string>

namespace gridalg {

using index_t = std::ptrdiff_t;

struct shape {
  index_t rows = 0;
  index_t cols = 0;
  friend constexpr bool operator==(const shape&, const shape&) = default;
};

struct cell {
  index_t row = 0;
  index_t col = 0;
  friend constexpr bool operator==(const cell&, const cell&) = default;
};

/// The top-left corner, then the size.
struct rect {
  index_t row = 0;
  index_t col = 0;
  index_t rows = 0;
  index_t cols = 0;
  friend constexpr bool operator==(const rect&, const rect&) = default;
};

/// "4x5"
[[nodiscard]] inline std::string to_string(shape size) {
  return detail::concat(size.rows, "x", size.cols);
}

/// "{row 3, col 0}"
[[nodiscard]] inline std::string to_string(cell where) {
  return detail::concat("{row ", where.row, ", col ", where.col, "}");
}

/// "{row 3, col 0, 2x2}"
[[nodiscard]] inline std::string to_string(const rect& area) {
  return detail::concat("{row ", area.row, ", col ", area.col, ", ", area.rows, "x", area.cols,
                        "}");
}

}  // namespace gridalg
