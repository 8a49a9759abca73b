// Counts the partitions of any grid into k parts, without options, from the counts of small grids.
//
// A partition into k parts uses fewer than k inner lines. Differences of the counts for small grids
// give the layouts that use exactly so many each way, and binomials choose those lines: Newton's
// forward differences of a polynomial in the grid's sides.
#pragma once

#include <algorithm>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/partition/count/binomial.hpp>
#include <gridalg/detail/partition/count/by_guillotine_cuts.hpp>
#include <gridalg/detail/partition/count/by_walls.hpp>

namespace gridalg::detail::partition::count {

class line_counter {
 public:
  /// The grid must have no more columns than rows.
  line_counter(shape size, index_t parts, budget& work)
      : size_(size),
        small_{(std::min)(size.rows, parts), (std::min)(size.cols, parts)},
        parts_(parts),
        work_(work),
        table_(work),
        number_(work) {}

  /// Adds the partitions to the count.
  void run(bool guillotine, natural& count) {
    guillotine ? tabulate_guillotine() : tabulate_all();
    for (index_t row = 0; row < small_.rows; ++row)
      take_differences(at(row, 0), 1, (std::min)(small_.cols, parts_ - row));
    for (index_t col = 0; col < small_.cols; ++col) {
      const index_t rows = (std::min)(small_.rows, parts_ - col);
      take_differences(at(0, col), at(1, 0), rows);
      for (index_t row = 0; row < rows; ++row) {
        number_.assign(table_[at(row, col)]);
        multiply_by_binomial(number_, size_.rows - 1, row, work_);
        multiply_by_binomial(number_, size_.cols - 1, col, work_);
        count += number_;
      }
    }
  }

 private:
  [[nodiscard]] std::size_t at(index_t row, index_t col) const {
    return static_cast<std::size_t>(row * small_.cols + col);
  }

  GRIDALG_SHARED void tabulate_guillotine() {
    const part_rules rules(small_);
    guillotine_counts counts(rules, parts_, parts_ + 1, work_);
    for (index_t row = 0; row < small_.rows; ++row) {
      for (index_t col = 0; col < small_.cols; ++col)
        table_.set(at(row, col), counts.of(row + 1, col + 1));
    }
  }

  // The widest goes first, to refuse at once what does not fit.
  GRIDALG_SHARED void tabulate_all() {
    for (index_t col = (std::min)(small_.cols, ceil_div(parts_, index_t{2})) - 1; col >= 0; --col) {
      wall_sweep sweep({(std::min)(small_.rows, parts_ - col), col + 1}, parts_, work_);
      for (index_t row = 0; sweep.add_row(); ++row) {
        sweep.write_count(number_);
        table_.set(at(row, col), number_);
        if (row < small_.cols) table_.set(at(col, row), number_);
      }
    }
  }

  GRIDALG_SHARED void take_differences(std::size_t first, std::size_t stride, index_t length) {
    const auto count = static_cast<std::size_t>(length);
    for (std::size_t order = 1; order < count; ++order) {
      for (std::size_t i = count - 1; i >= order; --i) {
        number_.assign(table_[first + i * stride]);
        number_ -= table_[first + (i - 1) * stride];
        table_.set(first + i * stride, number_);
      }
    }
  }

  shape size_;
  shape small_;
  index_t parts_;
  budget& work_;
  // At (r, c), if r + c is below parts_: the partitions of r + 1 rows and c + 1 columns, and later
  // only those that use all their lines.
  natural_list table_;
  natural number_;
};

}  // namespace gridalg::detail::partition::count
