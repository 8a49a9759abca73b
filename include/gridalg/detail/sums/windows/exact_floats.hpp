// Running sums of floats, for as long as they are exact.
//
// A double has 29 more bits than a float. So while the cells' bits lie close enough together,
// no sum of them is rounded, a row can be taken out without a trace, and every order of adding
// gives the same bits. Most rasters are like that all the way down.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/sums/tables/bit_range.hpp>
#include <gridalg/detail/sums/windows/running_sums.hpp>
#include <limits>

namespace gridalg::detail::windows {

/// The sums down each column of a window. Float is a parameter only so that including this header
/// instantiates nothing.
template <class Float>
class exact_float_columns {
 public:
  /// The plan must have no repeated runs.
  exact_float_columns(const row_source<Float>& cells, const window_axis& rows,
                      const column_slots& row_slots)
      : down_(cells, rows, row_slots), count_(row_slots.read_count()), height_(rows.width) {}

  /// Moves the sums, which start as zeros, to the next output row. False if they have been rounded.
  bool next(double* columns) {
    if (down_.aim()) std::fill_n(columns, count_, 0.0);
    while (!down_.has_arrived()) {
      const auto [entering, leaving] = down_.move();
      slide_columns<1>(columns, count_, entering, leaving);
      if (entering != nullptr)
        bits_.include(tables::survey_run<Float>(entering, count_, tables::whole_cells));
      if (!holds_sums_of(height_)) return false;
    }
    return true;
  }

  /// Whether the sums of this many columns are exact too.
  [[nodiscard]] bool sums_exactly(index_t columns) const {
    return columns <= highest<std::int32_t> / height_ && holds_sums_of(columns * height_);
  }

 private:
  [[nodiscard]] bool holds_sums_of(index_t terms) const {
    const auto carries = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(terms - 1)));
    return bits_.all_finite &&
           bits_.top() - bits_.bottom() + carries <= std::numeric_limits<double>::digits;
  }

  sliding_rows<Float> down_;
  index_t count_;
  index_t height_;
  tables::bit_range bits_;
};

}  // namespace gridalg::detail::windows
