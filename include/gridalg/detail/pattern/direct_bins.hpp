// The modes of integer cells that span few values, by counting in a bin for each value.
//
// Each column of the motif has a bin for each low byte. The winner is the first cell whose bin is
// as heavy as any, so it is found by reading cells again, most often only the first few. Where a
// column has fewer cells than bins, all are read again, and no empty bin is looked at.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/pattern/motif_votes.hpp>
#include <gridalg/grid/grid.hpp>
#include <optional>
#include <type_traits>

namespace gridalg::detail::patterns {

inline constexpr index_t bins_in_column = 256;

/// The heaviest of some bins, and the weight of the others.
template <class Bin>
struct tally {
  Bin heaviest{};
  Bin others{};

  /// Returns whether it is heavier than all before.
  bool add(Bin bin) {
    const bool leads = bin > heaviest;
    others += leads ? heaviest : bin;
    heaviest = leads ? bin : heaviest;
    return leads;
  }
};

/// Adds the copies of a column's bins to the first, and returns their tally.
template <class Bin>
GRIDALG_SHARED tally<Bin> tally_of(Bin* bins, index_t copies, index_t stride) {
  return simd::dispatch<simd::avx2>([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Bin, Bytes>;
    simd::vec<Bin, lanes> heaviest;
    simd::vec<Bin, lanes> others;
    for (index_t i = 0; i < bins_in_column; i += lanes) {
      auto sums = simd::load<lanes>(bins + i);
      for (index_t copy = 1; copy < copies; ++copy) {
        sums = sums + simd::load<lanes>(bins + copy * stride + i);
      }
      simd::store(bins + i, sums);
      others = others + simd::smaller(heaviest, sums);
      heaviest = simd::larger(heaviest, sums);
    }
    tally<Bin> all;
    for (int lane = 0; lane < lanes; ++lane) {
      all.add(heaviest[lane]);
      all.others += others[lane];
    }
    return all;
  });
}

/// Bin is a cost_cell, or std::uint32_t where all weights are 1.
template <class Cell, class Cost, class Bin>
class direct_bins {
  static constexpr bool weighted = sizeof(Bin) == 8;
  using word = simd::unsigned_of_size<sizeof(Cell) < 4 ? 4 : sizeof(Cell)>;

 public:
  /// Whether the bins take modest memory, and hold their sums without too much rounding.
  static bool suit(shape size, shape period) {
    constexpr index_t most_columns = 1 << 12;
    const auto most_votes = static_cast<std::uint64_t>(votes_in_column(size, period));
    return sizeof(Cell) <= 8 && period.cols <= most_columns &&
           most_votes <= (std::is_integral_v<Bin> ? highest<std::uint32_t> : 8 * longest_chain);
  }

  GRIDALG_SHARED direct_bins(const motif_votes<Cell, Cost>& votes, shape period)
      : size_(votes.cells.size()),
        period_(period),
        votes_(votes_in_column(size_, period)),
        lanes_(votes_ < many_votes ? period.cols
                                   : ceil_div(least_lanes, period.cols) * period.cols),
        read_(votes.cells),
        offsets_((std::min)(size_.cols, ceil_div(least_run, lanes_) * lanes_)),
        bins_(lanes_ * stride, 0),
        tallies_(period.cols) {
    for (index_t i = 0, lane = 0; i < offsets_.size();
         ++i, lane = lane + 1 == lanes_ ? 0 : lane + 1) {
      offsets_[i] = bins_.data() + lane * stride;
    }
    if constexpr (weighted) {
      if (votes.weights.small_and_whole() != nullptr && votes.ignored == nullptr) {
        read_small_.emplace(*votes.weights.small_and_whole());
      } else {
        read_weights_.emplace(votes);
      }
    }
  }

  /// Sets one row of the motif and returns its cost; or nothing, if the cells span too many values
  /// or the weights are too large.
  std::optional<cost_total<Cost>> set_row(grid<Cell>& motif, index_t motif_row) {
    // Colours are most often counted from 0, and else may lie on both sides of the first.
    const auto first = static_cast<word>(+motif(motif_row, 0));
    if (!count(motif_row, first & ~word{0xff}) && !count(motif_row, first - 0x80)) return {};
    if (votes_ < few_votes) {
      elect_from_cells(&motif(motif_row, 0), motif_row);
    } else {
      elect_from_bins(&motif(motif_row, 0), motif_row);
    }
    cost_sum<Cost> cost;
    for (index_t col = 0; col < period_.cols; ++col) {
      cost.add(static_cast<cost_cell<Cost>>(tallies_[col].others));
    }
    return cost.total();
  }

 private:
  /// A bin waits for its last sum, so a narrow motif with many votes has copies of its columns.
  static constexpr index_t least_lanes = 8;
  static constexpr index_t many_votes = 4096;
  /// Reading this many cells again takes as long as looking at all of a column's bins.
  static constexpr index_t few_votes = 48;
  static constexpr index_t least_run = 256;
  /// An odd number of cache lines, so that one value's bins are not all in one set of the cache.
  static constexpr index_t stride = bins_in_column + index_t{cache_line} / bytes_of<Bin>;

  static index_t votes_in_column(shape size, shape period) {
    return ceil_div(size.rows, period.rows) * ceil_div(size.cols, period.cols);
  }

  [[nodiscard]] Bin& bin(index_t col, Cell value) {
    return bins_[col * stride + static_cast<std::uint8_t>(value)];
  }

  /// Fills the bins, or clears them and returns false, unless each cell is one of the 256 values
  /// from `base` on and each weight is modest.
  bool count(index_t motif_row, word base) {
    bool counted = false;
    if constexpr (!weighted) {
      counted = add_votes(motif_row, base, [](index_t /*row*/) -> const Bin* { return nullptr; });
    } else if (read_weights_) {
      counted = add_votes(motif_row, base, *read_weights_);
      if constexpr (std::is_integral_v<Bin>) {
        counted &= read_weights_->bound() <= highest<Bin> / static_cast<Bin>(votes_);
      }
    } else if constexpr (std::is_integral_v<Bin>) {
      counted = add_votes(motif_row, base, *read_small_);
    }
    if (!counted) clear();
    return counted;
  }

  /// What the votes so far show of the cells and the weights.
  struct vote_check {
    word base;
    word codes = 0;          // the bits of each cell less the base
    std::int32_t signs = 0;  // the bits of the weights that were not screened

    [[nodiscard]] bool passed() const { return codes <= 0xff && signs >= 0; }
  };

  template <class Weight>
  GRIDALG_INLINE static void vote(const Cell* cells, [[maybe_unused]] const Weight* weights,
                                  Bin* const* offsets, index_t i, vote_check& check) {
    const Cell value = cells[i];
    if constexpr (sizeof(Cell) > 1) check.codes |= static_cast<word>(+value) - check.base;
    if constexpr (std::is_same_v<Weight, std::int32_t>) check.signs |= weights[i];
    Bin& votes = offsets[i][static_cast<std::uint8_t>(value)];
    if constexpr (weighted) {
      votes += static_cast<Bin>(weights[i]);
    } else {
      ++votes;
    }
  }

  template <class ReadWeights>
  GRIDALG_SHARED bool add_votes(index_t motif_row, word base, ReadWeights&& read_weights) {
    const auto [rows, cols] = size_;
    const index_t run = offsets_.size();
    Bin* const* const offsets = offsets_.data();
    // To the next row that votes, if rows lie end to end; a processor does not foresee the jump.
    [[maybe_unused]] const auto ahead = static_cast<std::size_t>(period_.rows * cols);
    vote_check check{base};
    for (index_t row = motif_row, step = period_.rows; row < rows && check.passed(); row += step) {
      const Cell* cells = read_(row);
      const auto* weights = read_weights(row);
      for (index_t left = cols; left > 0; left -= run) {
        const index_t length = (std::min)(run, left);
        index_t i = 0;
        for (; i + 4 <= length; i += 4) {
          if constexpr (sizeof(Cell) > 1) read_ahead(cells + i, ahead * sizeof(Cell));
          if constexpr (weighted) read_ahead(weights + i, ahead * sizeof *weights);
          GRIDALG_UNROLL
          for (index_t k = 0; k < 4; ++k) vote(cells, weights, offsets, i + k, check);
        }
        for (; i < length; ++i) vote(cells, weights, offsets, i, check);
        cells += length;
        if constexpr (weighted) weights += length;
      }
    }
    return check.passed();
  }

  void elect_from_cells(Cell* colours, index_t motif_row) {
    for (index_t col = 0; col < period_.cols; ++col) tallies_[col] = {};
    for (index_t row = motif_row; row < size_.rows; row += period_.rows) {
      const Cell* cells = read_(row);
      for (index_t i = 0, col = 0; i < size_.cols;
           ++i, col = col + 1 == period_.cols ? 0 : col + 1) {
        const bool leads = tallies_[col].add(std::exchange(bin(col, cells[i]), 0));
        colours[col] = (leads ? cells + i : colours + col)[0];
      }
    }
  }

  void elect_from_bins(Cell* colours, index_t motif_row) {
    buffer<index_t> open(period_.cols);
    for (index_t col = 0; col < period_.cols; ++col) {
      tallies_[col] = tally_of(&bins_[col * stride], lanes_ / period_.cols, period_.cols * stride);
      open[col] = col;
    }
    for (index_t row = motif_row; open.size() > 0 && row < size_.rows; row += period_.rows) {
      const Cell* cells = read_(row);
      index_t still_open = 0;
      for (index_t k = 0; k < open.size(); ++k) {
        const index_t col = open[k];
        index_t i = col;
        while (i < size_.cols && bin(col, cells[i]) != tallies_[col].heaviest) i += period_.cols;
        if (i < size_.cols) {
          colours[col] = cells[i];
        } else {
          open[still_open++] = col;
        }
      }
      open.truncate(still_open);
    }
    clear();
  }

  void clear() { std::fill_n(bins_.data(), bins_.size(), 0); }

  shape size_;
  shape period_;
  index_t votes_;  // the most in any column
  index_t lanes_;  // columns of bins: a multiple of the period
  row_reader<Cell> read_;
  std::optional<vote_weights<Cost>> read_weights_;
  std::optional<row_reader<std::int32_t>> read_small_;  // weights that can be used as they lie
  buffer<Bin*> offsets_;                                // the bins of each cell in a run
  buffer<Bin> bins_;
  buffer<tally<Bin>> tallies_;
};

}  // namespace gridalg::detail::patterns
