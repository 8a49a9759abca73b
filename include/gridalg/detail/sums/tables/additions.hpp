// The contents of a rect_accumulator, for each kind of term.
#pragma once

#include <cstdint>
#include <gridalg/detail/sums/tables/difference_grid.hpp>
#include <gridalg/detail/sums/tables/float_additions.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/grid/grid.hpp>

namespace gridalg::detail::tables {

/// Marks take 64 bits while the magnitudes of all the values add up to less than 2^63, and 128 bits
/// from then on.
template <class Integer>
class integer_additions {
 public:
  integer_additions() = default;
  explicit integer_additions(shape size) : narrow_(size) {}

  GRIDALG_INLINE void add(const rect& area, Integer value) {
    // Without a branch on the sign, which no processor could guess.
    const auto bits = static_cast<std::uint64_t>(value);
    const std::uint64_t sign = int128(value).words[1];
    const std::uint64_t magnitude = (bits ^ sign) - sign;
    if (magnitude >= room_) [[unlikely]]
      return add_wide(area, value);
    room_ -= magnitude;
    narrow_.add(area, bits);
  }

  template <class Sum>
  void write_totals(grid<Sum>& out) const {
    Sum* next = out.data();
    const auto write = [&](cell where, const auto& total) GRIDALG_KERNEL {
      *next++ = tables::to_sum_type<Sum>(total, {where.row, where.col, 1, 1});
    };
    if (room_ == 0) return wide_.for_each_total(write);
    narrow_.for_each_total([&](cell where, std::uint64_t total)
                               GRIDALG_KERNEL { write(where, to_signed(total)); });
  }

 private:
  static std::int64_t to_signed(std::uint64_t bits) { return static_cast<std::int64_t>(bits); }

  GRIDALG_SHARED void add_wide(const rect& area, Integer value) {
    if (room_ != 0) {
      wide_ = difference_grid<int128>(narrow_, to_signed);
      narrow_ = {};
      room_ = 0;
    }
    wide_.add(area, value);
  }

  std::uint64_t room_ = std::uint64_t{1} << 63;  // 0 once the marks are wide
  difference_grid<std::uint64_t> narrow_;
  difference_grid<int128> wide_;
};

template <class Term>
struct other_additions : difference_grid<Term> {
  using difference_grid<Term>::difference_grid;

  void write_totals(grid<Term>& out) const {
    this->for_each_total([&](cell where, const Term& total) { out(where.row, where.col) = total; });
  }
};

template <class Term>
using additions =
    by_kind<Term, integer_additions<Term>, float_additions<Term>, other_additions<Term>>;

}  // namespace gridalg::detail::tables
