// Proves by a periodic colouring that there is no tiling.
//
// Count the cells of each colour, on the board and under each candidate. In a tiling the board's
// counts are a sum of candidates' counts, so they lie in the lattice that those span. That one test
// stands for every argument that weighs the colours, modulo a number or not (Conway and Lagarias's
// tile homology). A piece with an exact supply is taken off the board that many times at one place,
// and adds to the lattice only the differences between that place and its others.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/integer_lattice.hpp>
#include <gridalg/detail/tiling/search/search_outcome.hpp>
#include <gridalg/detail/tiling/search/tight_supplies.hpp>

namespace gridalg::detail::tiling::search {

/// Colours that repeat along each diagonal, or else a square of different colours.
struct colouring {
  index_t period = 1;
  bool is_diagonal = true;

  [[nodiscard]] index_t rows() const { return is_diagonal ? 1 : period; }
  [[nodiscard]] index_t colours() const { return rows() * period; }
  [[nodiscard]] index_t shift_in(index_t row) const { return is_diagonal ? row : 0; }

  [[nodiscard]] std::size_t of(cell where) const {
    return static_cast<std::size_t>(where.row % rows() * period +
                                    (where.col + shift_in(where.row)) % period);
  }
};

template <std::same_as<problem> Problem>  // so that only programs that search compile it
class colouring_proof {
 public:
  GRIDALG_SHARED explicit colouring_proof(const Problem& task)
      : task_(task),
        supplies_(tight_supplies(task)),
        anchors_(task.pieces.size(), task.work),
        untried_(task.work),
        lattice_(task.work),
        counts_(task.work) {
    for (const oriented_piece& lying : task.orientations) {
      const supply allowed = supplies_.of(lying.piece);
      candidate& anchor = anchors_[lying.piece];
      if (allowed.least == allowed.most && !anchor.lying) anchor = first_on(lying, {}, 0);
    }
    list_colourings();
  }

  /// Never finds a tiling. It is exhausted if some colouring rules one out.
  GRIDALG_SHARED search_outcome resume(std::uint64_t pause_at) {
    while (task_.work.spent() <= pause_at) {
      if (lattice_.holds_target()) {
        if (untried_.empty()) break;
        start(untried_.back());
        untried_.pop_back();
      } else if (tried_ == std::ssize(task_.orientations) * colours_.colours()) {
        return search_outcome::exhausted;
      } else {
        add_candidates(task_.orientation_in(tried_), task_.position_in(tried_));
        ++tried_;
      }
    }
    return search_outcome::paused;
  }

 private:
  struct candidate {
    const oriented_piece* lying = nullptr;
    cell first;
  };

  /// The known arguments have a piece's side for their period, or twice that. The fewest colours
  /// come first, since a test costs their number cubed.
  void list_colourings() {
    constexpr index_t most_colours = 256;
    bool is_period[most_colours + 1]{false, false, true};
    for (const oriented_piece& lying : task_.orientations) {
      const auto [rows, cols] = lying.size;
      for (const index_t period : {rows, cols, 2 * rows, 2 * cols}) {
        if (period > 1 && period <= most_colours) is_period[period] = true;
      }
    }
    for (index_t colours = most_colours, side = most_colours; colours > 1; --colours) {
      while (side * side > colours) --side;
      if (side * side == colours && is_period[side]) untried_.push_back({side, false});
      if (is_period[colours]) untried_.push_back({colours, true});
    }
  }

  /// A candidate whose first cell has this colour. All such cover the same colours.
  [[nodiscard]] candidate first_on(const oriented_piece& lying, colouring colours,
                                   index_t colour) const {
    for (index_t row = colour / colours.period; row < task_.rows(); row += colours.rows()) {
      task_.work.spend();
      for (index_t col = floor_mod(colour - colours.shift_in(row), colours.period);
           col < task_.width(); col += colours.period) {
        task_.work.spend();
        if (task_.fits(lying, {row, col})) return {&lying, {row, col}};
      }
    }
    return {};
  }

  GRIDALG_SHARED void count(const candidate& placed, std::int64_t copies) {
    if (!placed.lying) return;
    task_.work.spend(placed.lying->offsets.size());
    for (const cell part : placed.lying->original->cells) {
      const auto [row, col] = task_.turned(part);
      counts_[colours_.of(
          {placed.first.row + row, placed.first.col - placed.lying->first_col + col})] += copies;
    }
  }

  [[nodiscard]] index_t free_cells(index_t row, index_t first_col, index_t stride) const {
    const index_t all = ceil_div(task_.width() - first_col, stride);
    task_.work.spend(static_cast<std::uint64_t>(task_.is_rectangle() ? 1 : all / 4 + 1));
    if (task_.is_rectangle()) return all;
    index_t total = 0;
    for (index_t col = first_col; col < task_.width(); col += stride)
      total += task_.free()[row * task_.width() + col] ? 1 : 0;
    return total;
  }

  GRIDALG_SHARED void start(colouring colours) {
    colours_ = colours;
    tried_ = 0;
    counts_.assign(static_cast<std::size_t>(colours.colours()), 0);
    for (index_t row = 0; row < task_.rows(); ++row) {
      for (index_t first = 0; first < (std::min)(colours.period, task_.width()); ++first) {
        counts_[colours.of({row, first})] += free_cells(row, first, colours.period);
      }
    }
    for (std::size_t number = 0; number < supplies_.size(); ++number)
      count(anchors_[number], -supplies_[number].least);
    lattice_.aim_at(counts_);
    counts_.assign(counts_.size(), 0);
  }

  void add_candidates(const oriented_piece& lying, index_t colour) {
    const candidate found = first_on(lying, colours_, colour);
    if (!found.lying || supplies_.of(lying.piece).most == 0) return;
    count(found, 1);
    count(anchors_[lying.piece], -1);
    lattice_.add(counts_);
  }

  const Problem& task_;
  inventory supplies_;
  metered_vector<candidate> anchors_;  // of the pieces with an exact supply
  metered_vector<colouring> untried_;  // the next is the last
  colouring colours_;
  index_t tried_ = 0;  // orientations and colours, numbered as tags number candidates
  integer_lattice lattice_;
  integer_lattice::vector counts_;  // zeros between uses
};

}  // namespace gridalg::detail::tiling::search
