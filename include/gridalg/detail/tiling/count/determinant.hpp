// The number of domino tilings modulo a prime, as Kasteleyn's determinant.
//
// The matrix has an equation for each black cell and an unknown for each white one. An upright
// domino's entry is negative if an odd number of free cells follow its upper cell in their row.
// Then every tiling adds +1 to the Pfaffian in row order, whatever the holes.
//
// Gaussian elimination goes down the board. An equation with a white cell below just defines that
// cell, as a sum of three others. So each column holds one white cell, in terms of the few unknowns
// that no equation has defined. Only an equation with nothing below eliminates one of those, which
// takes O(width^2) products where the others take O(width).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/residue_ring.hpp>
#include <gridalg/detail/simd/residues.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <utility>

namespace gridalg::detail::tiling::count {

/// What the elimination needs to know of each cell, for any prime.
class kasteleyn_matrix {
 public:
  enum : std::uint8_t {
    is_free = 1,
    joins_right = 2,
    joins_down = 4,
    is_negative = 8,  ///< the entry of the domino down from it
  };

  const problem& task;
  /// Whether the count is minus the determinant, once the definitions have been taken out of it.
  bool negates = false;
  bool is_square = true;

  /// The task must have only dominoes.
  GRIDALG_SHARED explicit kasteleyn_matrix(const problem& given) : task(given), cells_(task.work) {
    cells_.resize(static_cast<std::size_t>(task.positions() + 2 * (task.width() + 1)));
    std::uint8_t* const first = cells_.data() + task.width() + 1;
    for (index_t position = 0; position < task.positions(); position += word_bits) {
      task.work.spend(word_bits);
      const word free = task.free().ahead(position);
      const word right = task.fits_ahead(task.orientations[0], position);
      const word down = task.fits_ahead(task.orientations[1], position);
      for (index_t i = 0; i < (std::min)(word_bits, task.positions() - position); ++i) {
        first[position + i] = static_cast<std::uint8_t>(
            (free << i >> 63) | (right << i >> 63) * joins_right | (down << i >> 63) * joins_down);
      }
    }
    find_signs(first);
  }

  /// A row of cells that are not free lies before the first and after the last.
  [[nodiscard]] const std::uint8_t* row(index_t number) const {
    return cells_.data() + (number + 1) * task.width() + 1;
  }

  static bool is_black(index_t row, index_t col) { return (row + col) % 2 == 0; }

 private:
  void find_signs(std::uint8_t* cells) {
    std::uint64_t blacks = 0;
    std::uint64_t whites = 0;
    std::uint64_t swaps = 0;         // only its parity matters
    std::uint64_t blacks_above = 0;  // at the start of the row above
    for (index_t row = 0; row < task.rows(); ++row, cells += task.width()) {
      task.work.pace(static_cast<std::size_t>(task.width()));
      bool odd = false;
      for (index_t col = task.width(); col-- > 0;) {
        if (odd) cells[col] |= is_negative;
        odd = odd != ((cells[col] & is_free) != 0);
      }
      std::uint64_t black_above = std::exchange(blacks_above, blacks);
      for (index_t col = 0; col < task.width(); ++col) {
        const std::uint8_t here = cells[col];
        const std::uint8_t above = cells[col - task.width()];
        if (is_black(row, col)) {
          // From row order to black and white cells in turn.
          if ((here & is_free) != 0) swaps += whites + blacks++;
        } else {
          // A definition's pivot is its entry, and lies so far off the diagonal.
          if ((above & joins_down) != 0) swaps += whites + black_above + above / is_negative;
          black_above += above & is_free;
          whites += here & is_free;
        }
      }
    }
    is_square = blacks == whites;
    negates = swaps % 2 != 0;
  }

  metered_vector<std::uint8_t> cells_;
};

/// Residue is std::uint32_t for a short modulus, and else std::uint64_t.
template <class Residue>
class elimination {
 public:
  /// The modulus must be prime.
  elimination(const kasteleyn_matrix& matrix, std::uint64_t modulus)
      : matrix_(matrix),
        field_{modulus},
        width_(matrix.task.width()),
        terms_(matrix.task.work),
        negated_(static_cast<std::size_t>(width_), matrix.task.work) {}

  GRIDALG_SHARED std::uint64_t count() {
    if (!matrix_.is_square) return 0;
    for (index_t row = 0; row < matrix_.task.rows(); ++row) {
      const std::uint8_t* const cells = matrix_.row(row);
      for (index_t col = 1 - row % 2; col < width_; col += 2) {
        if ((cells[col] & kasteleyn_matrix::is_free) != 0 &&
            (cells[col - width_] & kasteleyn_matrix::joins_down) == 0) {
          add_unknown(col);
        }
      }
      // Later equations see the unknowns only through the columns.
      if (unknowns_ > static_cast<std::size_t>(width_)) return 0;
      for (index_t col = row % 2; col < width_; col += 2) {
        if (!take_equation(cells + col, col)) return 0;
      }
    }
    return matrix_.negates ? field_.negate(product_) : product_;
  }

 private:
  Residue* terms_of(index_t col) { return terms_.data() + static_cast<std::size_t>(col) * stride_; }
  bool& is_negated(index_t col) { return negated_.data()[col]; }

  void add_multiple(index_t to, index_t from, std::uint64_t factor) {
    terms_.work().spend(1 + unknowns_ / 16);
    simd::add_multiple(terms_of(to), terms_of(from), unknowns_, static_cast<Residue>(factor),
                       field_);
  }

  void clear(index_t col) {
    std::fill_n(terms_of(col), unknowns_, 0);
    is_negated(col) = false;
  }

  void add_unknown(index_t col) {
    if (unknowns_ == stride_) {
      const std::size_t longer =
          stride_ + stride_ / simd::residue_block / 2 * simd::residue_block + simd::residue_block;
      metered_vector<Residue> wider(static_cast<std::size_t>(width_) * longer, terms_.work());
      for (index_t each = 0; each < width_; ++each)
        std::copy_n(terms_of(each), stride_, &wider[static_cast<std::size_t>(each) * longer]);
      terms_.swap(wider);
      stride_ = longer;
    }
    clear(col);
    terms_of(col)[unknowns_++] = 1;
  }

  /// It says that below * its entry = above * its entry + left - right. False if it is 0 = 0.
  bool take_equation(const std::uint8_t* here, index_t col) {
    const auto has = [](std::uint8_t cell, int flag) { return (cell & flag) != 0; };
    if (!has(here[-width_], kasteleyn_matrix::joins_down)) clear(col);
    if (!has(*here, kasteleyn_matrix::is_free)) return true;
    const bool negated = is_negated(col) != has(here[-width_], kasteleyn_matrix::is_negative);
    const auto add_side = [&](index_t side, bool subtracts) {
      add_multiple(col, side, (subtracts != negated) != is_negated(side) ? field_.modulus - 1 : 1);
    };
    if (has(here[-1], kasteleyn_matrix::joins_right)) add_side(col - 1, false);
    if (has(*here, kasteleyn_matrix::joins_right)) add_side(col + 1, true);
    is_negated(col) = negated != has(*here, kasteleyn_matrix::is_negative);
    return has(*here, kasteleyn_matrix::joins_down) || eliminate(col, !negated);
  }

  /// By the equation in this column, or its negative, which becomes zero.
  bool eliminate(index_t col, bool negated) {
    Residue* const equation = terms_of(col);
    std::size_t pivot = unknowns_;
    while (pivot > 0 && equation[pivot - 1] == 0) --pivot;
    if (pivot-- == 0) return false;
    const std::size_t last = unknowns_ - 1;
    const std::uint64_t entry = equation[pivot];
    const bool is_odd = (pivot != last) != (last % 2 != 0);
    product_ = field_.multiply(product_, negated != is_odd ? field_.negate(entry) : entry);
    const std::uint64_t scale = field_.negate(field_.inverse(entry));
    terms_.work().spend(static_cast<std::size_t>(width_));
    for (index_t other = 0; other < width_; ++other) {
      if (other == col) continue;
      Residue* const terms = terms_of(other);
      if (terms[pivot] != 0) add_multiple(other, col, field_.multiply(terms[pivot], scale));
      terms[pivot] = std::exchange(terms[last], 0);
    }
    clear(col);
    unknowns_ = last;
    return true;
  }

  const kasteleyn_matrix& matrix_;
  residue_ring field_;
  index_t width_;
  std::size_t unknowns_ = 0;
  std::size_t stride_ = 0;
  metered_vector<Residue> terms_;  // for each column, a factor for each unknown and then zeros
  metered_vector<bool> negated_;   // whether a column's cell is minus its terms
  std::uint64_t product_ = 1;      // of the pivots
};

}  // namespace gridalg::detail::tiling::count
