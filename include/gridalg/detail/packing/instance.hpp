// A problem as packing sees it: a weighted set packing, whose sets are the candidates that a best
// packing may need.
//
// A piece that is worth nothing or less is used just as often as it must be, so its value is a
// constant, and the search takes it to be 0. Totals have 128 bits, and so cannot overflow.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/graph/adjacency.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/errors.hpp>
#include <numeric>
#include <span>
#include <utility>

namespace gridalg::detail::packing {

using graph::adjacency;
using graph::id;
using graph::id_range;
using graph::none;
using tiling::inventory;
using tiling::oriented_piece;
using tiling::supply;
using tiling::word;
using tiling::word_bits;

[[noreturn]] inline void fail_by_supplies() {
  fail<no_solution>("no packing of this board uses every piece .at_least times");
}

/// The most that so many cells can be worth, whatever their shape, in multiples of `unit`.
GRIDALG_SHARED inline int128 bound_by_area(std::span<const piece> pieces, index_t cells,
                                           std::int64_t unit) {
  int128 bound = 0;
  for (const piece& each : pieces) {
    if (each.value() <= 0) continue;
    const auto value = static_cast<std::uint64_t>(each.value() / unit);
    const auto area = static_cast<std::uint64_t>(each.area());
    const auto rest = static_cast<std::uint64_t>(cells % each.area());
    bound = (std::max)(bound, int128(value) * (cells / each.area()) +
                                  (value / area * rest + value % area * rest / area));
  }
  return bound;
}

struct candidate {
  id position;
  id orientation;
};

class instance : public tiling::problem {
 public:
  metered_vector<candidate> candidates;  ///< about in row order

  /// The board must have fewer than 2^32 cells.
  GRIDALG_SHARED instance(tiling::bit_grid board, std::span<const piece> kinds, budget& account)
      : problem(std::move(board), kinds, account, tiling::goal::pack, tiling::heading::down),
        candidates(account),
        values_(account),
        cell_numbers_(account) {
    for (const oriented_piece& lying : orientations) {
      unit_ = std::gcd(unit_, (std::max)(pieces[lying.piece].value(), std::int64_t{0}));
    }
    unit_ = (std::max)(unit_, std::int64_t{1});
    for (const piece& kind : pieces) {
      if (kind.value() < 0) constant_ += int128(kind.value()) * kind.at_least();
      const std::int64_t value = (std::max)(kind.value(), std::int64_t{0}) / unit_;
      values_.push_back({value, static_cast<double>(value) / static_cast<double>(kind.area())});
      highest_density_ = (std::max)(highest_density_, values_.back().density);
    }
  }

  [[nodiscard]] const oriented_piece& orientation_of(id index) const {
    return orientations[candidates[index].orientation];
  }

  /// In units of the values' greatest common divisor, so that bounds round down to what can be
  /// reached.
  [[nodiscard]] std::int64_t value_of_piece(std::size_t piece) const {
    return values_[piece].whole;
  }
  [[nodiscard]] std::int64_t value_of(const oriented_piece& lying) const {
    return value_of_piece(lying.piece);
  }
  [[nodiscard]] std::int64_t value_of(id index) const { return value_of(orientation_of(index)); }
  /// The value for each cell.
  [[nodiscard]] double density_of(const oriented_piece& lying) const {
    return values_[lying.piece].density;
  }
  [[nodiscard]] double highest_density() const { return highest_density_; }
  [[nodiscard]] int128 bound_for(index_t cells) const {
    return bound_by_area(pieces, cells, unit_);
  }

  /// What the caller's pieces are worth in a packing of so many units.
  [[nodiscard]] int128 true_value(const int128& units) const { return units * unit_ + constant_; }

  /// Whether a packing stays valid, and is worth no less, when `taken` takes the place of `left`.
  [[nodiscard]] bool can_replace(const oriented_piece& taken, const oriented_piece& left,
                                 const inventory& supplies) const {
    return taken.piece == left.piece ||
           (value_of(taken) >= value_of(left) && supplies.of(taken.piece).most == supply::endless &&
            supplies.of(left.piece).least == 0);
  }

  /// In 32 bits, which divide faster.
  [[nodiscard]] cell cell_at(id position) const {
    const auto cols = static_cast<id>(width());
    return {static_cast<index_t>(position / cols), static_cast<index_t>(position % cols)};
  }

  /// The least rectangle that holds the bounding boxes of these candidates, of which there is one.
  [[nodiscard]] GRIDALG_SHARED rect box_of(id_range some) const {
    cell first{rows(), width()};
    cell end;
    for (const id index : some) {
      work.pace();
      const oriented_piece& lying = orientation_of(index);
      const auto [row, col] = cell_at(candidates[index].position);
      const index_t left = col - lying.first_col;
      first = {(std::min)(first.row, row), (std::min)(first.col, left)};
      end = {(std::max)(end.row, row + lying.size.rows),
             (std::max)(end.col, left + lying.size.cols)};
    }
    return {first.row, first.col, end.row - first.row, end.col - first.col};
  }

  /// Numbers from 0 the cells that these candidates cover. Sets the position of each cell, and the
  /// cells of each candidate.
  GRIDALG_SHARED void number_cells(id_range some, metered_vector<id>& cell_positions,
                                   adjacency& cells_of) {
    std::uint64_t covered = 0;
    for (const id index : some) covered += orientation_of(index).offsets.size();
    work.spend(covered);
    cells_of.restart(graph::to_id(covered), some.size());
    cell_numbers_.resize(static_cast<std::size_t>(positions()));
    cell_positions.reserve((std::min)(static_cast<std::size_t>(covered), cell_numbers_.size()));
    for (const id index : some) {
      const auto& offsets = orientation_of(index).offsets;
      work.pace(offsets.size());
      for (const index_t offset : offsets) {
        const id position = candidates[index].position + static_cast<id>(offset);
        id& number = cell_numbers_[position];
        if (number >= cell_positions.size() || cell_positions[number] != position) {
          number = static_cast<id>(cell_positions.size());
          cell_positions.push_back(position);
        }
        cells_of.items.push_back(number);
      }
      cells_of.end_list();
    }
  }

 private:
  struct piece_value {
    std::int64_t whole;
    double density;
  };

  std::int64_t unit_ = 0;
  double highest_density_ = 0;
  int128 constant_ = 0;
  metered_vector<piece_value> values_;
  metered_vector<id> cell_numbers_;  ///< by position; stale unless that cell points back
};

}  // namespace gridalg::detail::packing
