// The totals of each window of floating-point cells, one output row at a time.
#pragma once

#include <gridalg/detail/sums/windows/exact_floats.hpp>
#include <gridalg/detail/sums/windows/float_columns.hpp>
#include <gridalg/detail/sums/windows/row_windows.hpp>
#include <optional>
#include <type_traits>

namespace gridalg::detail::windows {

/// Sums of floats run while they are exact. From the first row where they would not be, and for all
/// other totals, nothing is subtracted.
template <class T, class Kind>
class float_box {
  static constexpr bool may_run =
      std::is_same_v<T, float> && std::is_same_v<Kind, plain_sums<double>>;

 public:
  /// The plan's output must not be empty.
  float_box(const window_cells<T>& cells, const window_plan& plan)
      : cells_(cells), rows_(plan.rows), width_(plan.cols.width), across_(plan) {
    if constexpr (may_run) {
      if (rows_.width >= least_running_rows && !plan.has_repeats() &&
          (rows_.step == 1 || !adds_anew(rows_)))
        running_.emplace(cells.terms, rows_, across_.row_slots());
    }
  }

  tapped_row<Kind> next() {
    if constexpr (may_run) {
      if (running_ && running_->next(across_.columns())) {
        rows_.begin += rows_.step;
        // A scan holds differences of windows, which may be twice as large.
        return running_->sums_exactly(2 * width_) ? across_.slide() : across_.add();
      }
      running_.reset();
    }
    if (!adding_) adding_.emplace(cells_, rows_, across_.row_slots(), across_.stride());
    adding_->next(across_.columns());
    if constexpr (Kind::stores_count) across_.move_to(output_++);
    return across_.add({adding_->upcoming(), bytes_of<T>});
  }

  [[nodiscard]] double largest_magnitude() const { return adding_->largest_magnitude(); }

 private:
  /// Fewer rows are added as fast as one is checked and two are slid.
  static constexpr index_t least_running_rows = 4;

  window_cells<T> cells_;
  window_axis rows_;  // from the first output that adding_ is to give
  index_t width_;
  index_t output_ = 0;
  row_windows<Kind> across_;
  std::optional<std::conditional_t<may_run, exact_float_columns<T>, bool>> running_;
  std::optional<float_columns<T, Kind>> adding_;
};

template <class T, class Kind>
using float_totals = window_totals<float_box<T, Kind>, joined_rows<Kind>>;

}  // namespace gridalg::detail::windows
