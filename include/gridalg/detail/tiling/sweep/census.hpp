// What a sweep is to count: all tilings at once, or sorted into bins by their length or by their
// copies of one piece.
#pragma once

#include <cmath>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/supply_counters.hpp>

namespace gridalg::detail::tiling::sweep {

enum class binned { not_at_all, by_length, by_copies };

struct census {
  const problem& task;
  binned how = binned::not_at_all;
  std::size_t piece = 0;  ///< whose copies are counted; it must have a most supply
  /// If not negative, the task is the start of a strip, whose first row is taken so many times.
  index_t strip_rows = -1;
  /// For the progress, where the board is swept once for each prime.
  mutable double pass = 0;
  mutable double passes = 1;

  [[nodiscard]] index_t rows() const { return strip_rows < 0 ? task.rows() : strip_rows; }
  [[nodiscard]] index_t row_in_task(index_t row) const { return strip_rows < 0 ? row : 0; }
  [[nodiscard]] bool is_taken_after(index_t done) const {
    return done == rows() || how == binned::by_length;
  }

  void report(index_t done) const {
    task.work.status.fraction =
        (pass + static_cast<double>(done) / static_cast<double>(rows())) / passes;
    task.work.spend();
  }

  [[nodiscard]] std::size_t bins() const {
    if (how == binned::not_at_all) return 1;
    return static_cast<std::size_t>(how == binned::by_length ? rows() : task.stock[piece].most) + 1;
  }

  /// Of the tilings of `done` rows that end in this mask.
  [[nodiscard]] std::size_t bin(index_t done, const supply_counters& counters,
                                const word* mask) const {
    if (how == binned::not_at_all) return 0;
    return how == binned::by_length ? static_cast<std::size_t>(done)
                                    : static_cast<std::size_t>(counters.copies(mask, piece));
  }

  /// No count has more binary digits. A tiling is a list of orientations whose areas add up to the
  /// board's, and there are at most 2^(b * area) such lists if the 2^(-b * each area) add up to at
  /// most 1 (Kraft's inequality).
  [[nodiscard]] GRIDALG_SHARED double most_bits() const {
    constexpr double precision = 1.0 / 256;
    double too_few = 0;
    double enough = 32;
    while (enough - too_few > precision) {
      const double per_cell = (too_few + enough) / 2;
      double sum = 0;
      task.work.pace(task.orientations.size());
      for (const oriented_piece& lying : task.orientations)
        sum += std::exp2(-per_cell * static_cast<double>(lying.offsets.size()));
      (sum > 1 ? too_few : enough) = per_cell;
    }
    const index_t area = strip_rows < 0 ? task.area() : strip_rows * task.width();
    return enough * static_cast<double>(area) + 2;
  }
};

}  // namespace gridalg::detail::tiling::sweep
