// What the cells of a grid vote for, in one row of a motif, and with what weight.
#pragma once

#include <algorithm>
#include <gridalg/detail/pattern/amounts.hpp>
#include <gridalg/detail/pattern/cost_total.hpp>
#include <optional>

namespace gridalg::detail::patterns {

/// A grid with its checked options, all of which must outlive it.
template <class Cell, class Cost>
struct motif_votes {
  const row_source<Cell>& cells;
  weight_source<Cost> weights;
  const row_source<bool>* ignored;

  [[nodiscard]] bool all_equal() const { return !weights.given() && ignored == nullptr; }
};

/// The weights of a row's cells: 0 where they are ignored, and by default 1.
template <class Cost>
class vote_weights {
 public:
  template <class Cell>
  GRIDALG_SHARED explicit vote_weights(const motif_votes<Cell, Cost>& votes)
      : cols_(votes.cells.size().cols),
        read_(votes.weights, {0, 0, 1, cols_}, 1),
        weights_(cols_),
        ones_(votes.weights.given() ? 0 : cols_, 1) {
    if (votes.ignored != nullptr) read_ignored_.emplace(*votes.ignored);
  }

  const cost_cell<Cost>* operator()(index_t row) {
    if (ones_.size() > 0 && !read_ignored_) return ones_.data();
    const bool* const ignored = read_ignored_ ? (*read_ignored_)(row) : nullptr;
    bits_ |= ones_.size() > 0 ? copy_unless_ignored(ones_.data(), ignored, cols_, weights_.data())
                              : read_({row, 0, 1, cols_}, ignored, weights_.data());
    return weights_.data();
  }

  /// No whole weight so far was greater.
  [[nodiscard]] std::uint64_t bound() const { return bits_; }

 private:
  index_t cols_;
  weight_reader<Cost> read_;
  std::optional<row_reader<bool>> read_ignored_;
  buffer<cost_cell<Cost>> weights_;
  buffer<cost_cell<Cost>> ones_;
  std::uint64_t bits_ = 1;
};

}  // namespace gridalg::detail::patterns
