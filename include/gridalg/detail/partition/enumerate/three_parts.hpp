// The partitions into three parts. They have six layouts, each with two cuts to place, and plain
// loops over those cuts are far quicker than the skyline walk.
#pragma once

#include <array>
#include <gridalg/detail/partition/common/index_range.hpp>

namespace gridalg::detail::partition::enumerate {

/// A tee is named for the part that runs right across.
enum class layout { stacked, abreast, top_tee, bottom_tee, left_tee, right_tee };

/// The cuts of strips are two lines of one axis, and those of a tee are a row and a column.
GRIDALG_INLINE std::array<rect, 3> three_parts(shape size, layout kind, index_t first,
                                               index_t second) {
  const auto [rows, cols] = size;
  const rect top{0, 0, first, cols};
  const rect top_left{0, 0, first, second};
  const rect top_right{0, second, first, cols - second};
  const rect bottom_left{first, 0, rows - first, second};
  const rect bottom_right{first, second, rows - first, cols - second};
  switch (kind) {
    case layout::stacked:
      return {{top, {first, 0, second - first, cols}, {second, 0, rows - second, cols}}};
    case layout::abreast:
      return {{{0, 0, rows, first},
               {0, first, rows, second - first},
               {0, second, rows, cols - second}}};
    case layout::top_tee:
      return {{top, bottom_left, bottom_right}};
    case layout::bottom_tee:
      return {{top_left, top_right, {first, 0, rows - first, cols}}};
    case layout::left_tee:
      return {{{0, 0, rows, second}, top_right, bottom_right}};
    default:
      return {{top_left, {0, second, rows, cols - second}, bottom_left}};
  }
}

/// A place for the first cut, and a run of places for the second.
struct cut_run {
  index_t first = 0;
  index_range seconds{0, 0};

  /// Moves to a layout's next run, of at most `most` places. Returns false after the last.
  GRIDALG_SHARED bool advance(shape size, layout kind, index_t most) {
    const index_t first_end = kind == layout::abreast ? size.cols : size.rows;
    const index_t second_end = kind == layout::stacked ? size.rows : size.cols;
    index_t second = seconds.last + 1;
    if (first == 0 || second == second_end) {
      ++first;
      second = kind >= layout::top_tee ? 1 : first + 1;
    }
    if (first >= first_end || second >= second_end) return false;
    seconds = {second, second - 1 + (std::min)(most, second_end - second)};
    return true;
  }

  [[nodiscard]] std::size_t size() const {
    return static_cast<std::size_t>(seconds.last - seconds.first + 1);
  }
};

/// Keeps the time between two looks at the limits short.
inline constexpr index_t longest_cut_run = 4096;

}  // namespace gridalg::detail::partition::enumerate
