// A problem as packing sees it: a weighted set packing, whose sets are the candidates that a best
// packing may need.
//
// A piece that is worth nothing or less wherever it lies is used just as often as it must be, so
// its value is a constant, and the search takes it to be 0. Only .value_at gives the search values
// below 0. Totals have 128 bits, and so cannot overflow.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/graph/adjacency.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/packing/bit_plane.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/errors.hpp>
#include <numeric>
#include <span>

namespace gridalg::detail::packing {

using graph::adjacency;
using graph::id;
using graph::id_range;
using graph::none;
using tiling::inventory;
using tiling::oriented_piece;
using tiling::problem;
using tiling::supply;
using tiling::word;
using tiling::word_bits;

[[noreturn]] inline void fail_by_supplies() {
  fail<no_solution>("no packing of this board uses every piece .at_least times");
}

/// For the last two a piece is worth its area, and the search ends once they are out of reach.
enum class aim { most_value, every_cell, least_supplies };

struct candidate {
  id position;
  id orientation;
};

/// What the copies of a piece are worth; 0 if it has no place.
struct worth {
  std::int64_t lowest = 0;
  std::int64_t highest = 0;
  index_t area = 1;

  [[nodiscard]] bool varies() const { return lowest != highest; }
};

class instance {
 public:
  const problem& model;
  budget& work;
  const metered_vector<oriented_piece>& orientations;
  inventory stock;
  metered_vector<worth> worths;          ///< of each piece
  metered_vector<candidate> candidates;  ///< by word of positions, then orientation, then position
  std::size_t total_area = 0;            ///< of the orientations

  /// For the most value the problem's goal must be to pack.
  GRIDALG_SHARED instance(const problem& given, aim wanted)
      : model(given),
        work(given.work),
        orientations(given.orientations),
        stock(given.stock),
        worths(given.pieces.size(), work),
        candidates(work),
        start_rows_(work),
        start_cols_(work),
        cell_numbers_(work),
        few_offsets_(work) {
    graph::to_id(static_cast<std::uint64_t>(model.positions()));
    if (wanted == aim::least_supplies) {
      stock.clear();
      for (const piece& kind : model.pieces) stock.push_back({0, kind.at_least()});
    }
    for (worth& each : worths) each = {highest<std::int64_t>, lowest<std::int64_t>};
    for (const oriented_piece& lying : orientations) {
      total_area += lying.offsets.size();
      if (stock.of(lying.piece).most > 0) appraise(lying, wanted);
    }
    unit_ = static_cast<std::int64_t>(divisor_ == 0 || divisor_ >> 63 != 0 ? 1 : divisor_);
    for (std::size_t piece = 0; piece < worths.size(); ++piece) settle_worth(piece);
  }

  [[nodiscard]] const oriented_piece& orientation_of(id index) const {
    return orientations[candidates[index].orientation];
  }

  /// In units of the values' greatest common divisor, so that bounds round down to what can be
  /// reached.
  [[nodiscard]] std::int64_t value_at(const oriented_piece& lying, index_t position) const {
    const worth& each = worths[lying.piece];
    return each.varies() ? varying_value(lying, position) : each.highest;
  }
  [[nodiscard]] std::int64_t value_of(id index) const {
    return value_at(orientation_of(index), static_cast<index_t>(candidates[index].position));
  }
  /// No value lies further from 0, and this is at least 1.
  [[nodiscard]] std::uint64_t dearest() const { return dearest_; }
  [[nodiscard]] bool values_vary() const { return values_vary_; }
  /// Whether a piece may be moved to any free cells, and is worth the same there.
  [[nodiscard]] bool is_uniform() const { return !values_vary_ && !model.has_allowed(); }

  /// What the caller's pieces are worth in a packing of so many units.
  [[nodiscard]] int128 true_value(const int128& units) const { return units * unit_ + constant_; }

  /// Grows with the value for each cell, as a logarithm does: by 2^25 when that doubles.
  [[nodiscard]] id grade(std::int64_t value, index_t area) const {
    if (value <= 0) return 0;
    const std::uint64_t density =
        (static_cast<std::uint64_t>(value) << std::countl_zero(dearest_)) /
        static_cast<std::uint64_t>(area);
    const int zeros = std::countl_zero(density | 1);
    return static_cast<id>(63 - zeros) * (1U << 25) + static_cast<id>(density << zeros >> 38);
  }

  [[nodiscard]] bool meets_least_supplies(const metered_vector<index_t>& used) const {
    for (std::size_t piece = 0; piece < stock.size(); ++piece) {
      if (used[piece] < stock[piece].least) return false;
    }
    return true;
  }

  /// Whether a packing keeps to the supplies when `taken` takes the place of `left`.
  [[nodiscard]] static bool can_stand_in(const oriented_piece& taken, const oriented_piece& left,
                                         const inventory& supplies) {
    return taken.piece == left.piece ||
           (supplies.of(taken.piece).most == supply::endless && supplies.of(left.piece).least == 0);
  }

  /// Of the places from this position on, those that a best packing may need.
  [[nodiscard]] word worth_using(const oriented_piece& lying, index_t start, word places) const {
    const supply allowed = stock.of(lying.piece);
    if (allowed.most == 0) return 0;
    if (allowed.least > 0 || worths[lying.piece].lowest > 0) return places;
    return gainful(lying, start, places);
  }

  /// In 32 bits, which divide faster.
  [[nodiscard]] cell cell_at(id position) const {
    const auto cols = static_cast<id>(model.width());
    return {static_cast<index_t>(position / cols), static_cast<index_t>(position % cols)};
  }

  [[nodiscard]] placement placement_of(candidate placed) const {
    return model.placement_of(orientations[placed.orientation], cell_at(placed.position));
  }

  [[nodiscard]] bool is_thinned() const { return !start_rows_.empty(); }

  /// From now on pieces, which are all rectangles, start only in the marked rows and columns.
  void thin(metered_vector<char>& rows, metered_vector<char>& cols) {
    few_offsets_.reserve(total_area);  // so that laying a candidate cannot throw
    start_rows_.swap(rows);
    start_cols_.swap(cols);
  }

  /// No less than the area of so many cells of candidates.
  [[nodiscard]] index_t area_of(index_t cells) const { return is_thinned() ? model.area() : cells; }

  [[nodiscard]] bool may_start_at(id position) const {
    if (!is_thinned()) return true;
    const cell first = cell_at(position);
    return start_rows_.data()[first.row] != 0 && start_cols_.data()[first.col] != 0;
  }

  /// From a candidate's position to the cells on which it can meet another. They hold until the
  /// next call.
  [[nodiscard]] const metered_vector<index_t>& offsets_of(id index) const {
    return is_thinned() ? offsets_on_starts(index) : orientation_of(index).offsets;
  }

  /// The least rectangle that holds the bounding boxes of these candidates, of which there is one.
  [[nodiscard]] GRIDALG_SHARED rect box_of(id_range some) const {
    cell first{model.rows(), model.width()};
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

  /// How many offsets these candidates have together.
  [[nodiscard]] GRIDALG_SHARED std::uint64_t size_of(id_range some) const {
    std::uint64_t covered = 0;
    for (const id index : some) {
      work.pace(is_thinned() ? orientation_of(index).offsets.size() : 1);
      covered += offsets_of(index).size();
    }
    return covered;
  }

  /// Numbers from 0 the cells that these candidates cover. Sets the position of each cell, and the
  /// cells of each candidate.
  GRIDALG_SHARED void number_cells(id_range some, metered_vector<id>& cell_positions,
                                   adjacency& cells_of) {
    const std::uint64_t covered = size_of(some);
    work.spend(covered);
    cells_of.restart(graph::to_id(covered), some.size());
    cell_numbers_.resize(static_cast<std::size_t>(model.positions()));
    cell_positions.reserve((std::min)(static_cast<std::size_t>(covered), cell_numbers_.size()));
    for (const id index : some) {
      const auto& offsets = offsets_of(index);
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
  static std::uint64_t magnitude(std::int64_t value) {
    return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
  }

  void appraise(const oriented_piece& lying, aim wanted) {
    worth& each = worths[lying.piece];
    each.area = std::ssize(lying.offsets);
    const piece& kind = model.pieces[lying.piece];
    if (wanted != aim::most_value) return include(each, each.area);
    if (!kind.options().value_at) return include(each, (std::max)(kind.value(), std::int64_t{0}));
    model.for_each_position(lying, [&](index_t position) {
      work.pace();
      include(each, model.value_of(lying, position));
    });
  }

  GRIDALG_SHARED void include(worth& each, std::int64_t value) {
    each.lowest = (std::min)(each.lowest, value);
    each.highest = (std::max)(each.highest, value);
    if (divisor_ != 1) divisor_ = std::gcd(divisor_, magnitude(value));
  }

  void settle_worth(std::size_t piece) {
    worth& each = worths[piece];
    if (each.lowest > each.highest) {
      if (stock.of(piece).least > 0) fail_by_supplies();
      each = {};
    }
    if (const auto& kind = model.pieces[piece];
        each.highest == 0 && kind.value() < 0 && !kind.options().value_at) {
      constant_ += int128(kind.value()) * stock.of(piece).least;
    }
    each = {each.lowest / unit_, each.highest / unit_, each.area};
    dearest_ = (std::max)(dearest_, (std::max)(magnitude(each.lowest), magnitude(each.highest)));
    values_vary_ = values_vary_ || each.varies();
  }

  [[nodiscard]] GRIDALG_SHARED word gainful(const oriented_piece& lying, index_t start,
                                            word places) const {
    for_each_bit(places, 0, [&](index_t bit) {
      if (value_at(lying, start + bit) <= 0) places ^= tiling::top_bit >> bit;
    });
    return places;
  }

  [[nodiscard]] GRIDALG_SHARED std::int64_t varying_value(const oriented_piece& lying,
                                                          index_t position) const {
    const std::int64_t value = model.value_of(lying, position);
    return unit_ == 1 ? value : value / unit_;
  }

  /// Two rectangles that overlap share the cell in the later one's first row and first column.
  GRIDALG_SHARED const metered_vector<index_t>& offsets_on_starts(id index) const {
    const shape size = orientation_of(index).size;
    const cell first = cell_at(candidates[index].position);
    few_offsets_.clear();
    for (index_t row = 0; row < size.rows; ++row) {
      if (start_rows_.data()[first.row + row] == 0) continue;
      for (index_t col = 0; col < size.cols; ++col) {
        if (start_cols_.data()[first.col + col] != 0)
          few_offsets_.push_back(row * model.width() + col);
      }
    }
    return few_offsets_;
  }

  std::uint64_t divisor_ = 0;
  std::int64_t unit_ = 1;
  std::uint64_t dearest_ = 1;
  bool values_vary_ = false;
  int128 constant_ = 0;
  metered_vector<char> start_rows_;
  metered_vector<char> start_cols_;
  metered_vector<id> cell_numbers_;  ///< by position; stale unless that cell points back
  mutable metered_vector<index_t> few_offsets_;
};

}  // namespace gridalg::detail::packing
