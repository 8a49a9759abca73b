// The terms in which a packing is sought.
//
// A position is row * stride + col, so that a form, which is one turn of a piece, is a list of
// offsets. A spot is a form at a position where it fits. A part is a set of spots that can be
// solved apart from all others.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/piece.hpp>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>

namespace gridalg::detail::pack {

template <class T>
using list = metered_vector<T>;
using id = std::uint32_t;
using worth = std::int64_t;

inline constexpr id none = highest<id>;

inline id to_id(std::size_t count) {
  if (count >= none) {
    throw limit_exceeded(limit::memory, concat("gridalg: max_packing cannot number ", count,
                                               " cells at any .memory"));
  }
  return static_cast<id>(count);
}

[[noreturn]] inline void fail_by_overflow() {
  fail<std::overflow_error>("the value of the packing does not fit std::int64_t");
}

[[noreturn]] inline void fail_by_supplies() {
  fail<std::invalid_argument>("no packing of this board uses every piece .at_least times");
}

inline worth add(worth a, worth b) {
  if (add_overflows(a, b, a)) fail_by_overflow();
  return a;
}

inline worth multiply(worth a, worth b) {
  if (multiply_overflows(a, b, a)) fail_by_overflow();
  return a;
}

/// A bound may overflow where no packing does. It then becomes this, and stays so.
inline constexpr worth unbounded = highest<worth>;

inline worth add_bounds(worth a, worth b) {
  return a == unbounded || b == unbounded || add_overflows(a, b, a) ? unbounded : a;
}

inline worth multiply_bound(worth bound, worth factor) {
  return multiply_overflows(bound, factor, bound) ? unbounded : bound;
}

/// The most that so many cells can be worth, whatever their shape, in multiples of `unit`.
inline worth bound_by_area(std::span<const piece> pieces, index_t cells, worth unit) {
  worth bound = 0;
  for (const piece& each : pieces) {
    const worth value = (std::max)(each.value() / unit, worth{0});
    const worth rest = multiply_bound(value, cells % each.area());
    bound = (std::max)(bound, add_bounds(multiply_bound(value, cells / each.area()),
                                         rest == unbounded ? value : rest / each.area()));
  }
  return bound;
}

struct supply {
  static constexpr index_t endless = highest<index_t>;
  index_t least = 0;
  index_t most = endless;

  [[nodiscard]] bool limited() const { return least > 0 || most != endless; }

  /// What is left after `used` copies.
  [[nodiscard]] supply after(index_t used) const {
    return {(std::max)(least - used, index_t{0}), most == endless ? most : most - used};
  }
};

/// One for each piece, or empty if none is limited.
struct inventory : list<supply> {
  using list<supply>::list;
  [[nodiscard]] supply of(id piece) const { return empty() ? supply{} : (*this)[piece]; }
};

struct form {
  id piece;
  worth value;     ///< in the puzzle's unit, and at least 0
  double density;  ///< the value for each cell
  const orientation* turn;
  list<id> offsets;  ///< ascending
};

struct spot {
  id origin;
  id form;
};

/// Whether a packing stays valid, and is worth no less, when `taken` takes the place of `left`.
inline bool can_replace(const form& taken, const form& left, const inventory& stock) {
  return taken.piece == left.piece ||
         (taken.value >= left.value && stock.of(taken.piece).most == supply::endless &&
          stock.of(left.piece).least == 0);
}

/// How many of some spots every packing of their part holds.
struct quota {
  list<id> spots;  ///< as the part numbers them, ascending; one that stands twice counts twice
  supply allowed;
  bool is_cut = false;       ///< or else the supply of a piece
  std::int32_t price = 0;    ///< above 0 it answers to the most, and below 0 to the least
  std::int64_t inertia = 1;  ///< one over the price's step size
};

struct part {
  list<id> spots;
  inventory stock;
  worth bound = unbounded;       ///< no packing of these spots is worth more
  std::optional<worth> value{};  ///< of the best packing so far
  worth floor = 0;               ///< what the least supplies are worth; a best packing has no less
  index_t widest = 0;            ///< the most cells that were open at once in its last sweep
  std::uint64_t spent = 0;       ///< steps so far
  list<quota> quotas{spots.work()};  ///< kept from one round to the next

  [[nodiscard]] worth to_beat() const { return value ? *value : floor - 1; }
  [[nodiscard]] worth gap() const { return add_bounds(bound, -to_beat()); }
  /// Without a value, a settled part cannot meet its least supplies.
  [[nodiscard]] bool settled() const { return bound <= to_beat(); }
};

struct puzzle {
  budget& work;
  shape size;
  std::span<const piece> pieces;
  id stride = 0;   ///< long enough that no form reaches from one row's cells into the next row's
  worth unit = 0;  ///< divides every value, so that bounds round down to what can be reached
  double fixed_value = 0;  ///< of the pieces below 0, which every packing has alike
  list<form> forms;
  inventory stock;
  list<spot> spots;     ///< in row order
  list<id> cell_names;  ///< scratch for `overlaps`, by position; all none between uses

  puzzle(shape board, std::span<const piece> given, budget& account)
      : work(account),
        size(board),
        pieces(given),
        forms(work),
        stock(work),
        spots(work),
        cell_names(work) {
    for (id index = 0; index < pieces.size(); ++index) add_piece(index);
    unit = (std::max)(unit, worth{1});
    if (forms.empty()) return;
    index_t widest = 1;
    for (const form& each : forms) widest = (std::max)(widest, each.turn->size.cols);
    stride = to_id(static_cast<std::size_t>(size.cols + widest - 1));
    to_id(static_cast<std::size_t>(size.rows) * stride);
    for (form& each : forms) {
      each.value /= unit;
      each.offsets.reserve(each.turn->cells.size());
      for (const cell where : each.turn->cells) {
        each.offsets.push_back(static_cast<id>(where.row * stride + where.col));
      }
    }
  }

  [[nodiscard]] id positions() const { return static_cast<id>(size.rows) * stride; }
  [[nodiscard]] cell cell_at(id position) const { return {position / stride, position % stride}; }
  [[nodiscard]] worth value_of(id piece) const {
    return (std::max)(pieces[piece].value(), worth{0}) / unit;
  }
  [[nodiscard]] const form& form_of(id spot) const { return forms[spots[spot].form]; }

  [[nodiscard]] double rough_true_value(double units) const {
    return units * static_cast<double>(unit) + fixed_value;
  }

 private:
  void add_piece(id index) {
    const piece& given = pieces[index];
    // A piece that is worth nothing or less is used only as often as it must be. The search
    // takes it to be worth 0.
    const worth value = (std::max)(given.value(), worth{0});
    fixed_value +=
        static_cast<double>(given.value() - value) * static_cast<double>(given.at_least());
    const supply allowed{given.at_least(), value > 0 ? given.at_most() : given.at_least()};
    if (allowed.most == 0) return;
    if (allowed.limited()) {
      stock.resize(pieces.size());
      stock[index] = allowed;
    }
    unit = std::gcd(unit, value);
    const double density = static_cast<double>(value) / static_cast<double>(given.area());
    for (const orientation& turn : given.orientations()) {
      if (turn.size.rows > size.rows || turn.size.cols > size.cols) continue;
      forms.push_back({index, value, density, &turn, list<id>(work)});
    }
  }
};

}  // namespace gridalg::detail::pack
