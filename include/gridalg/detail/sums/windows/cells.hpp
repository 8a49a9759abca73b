// The caller's grid as the window engines read it, with its type erased and .no_data applied.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/tables/no_data.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/grid/transformed.hpp>
#include <gridalg/sums/no_data_value.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

using tables::equals_nothing;
using tables::is_no_data;

/// The largest magnitude of an integer of up to 32 bits.
template <class T>
inline constexpr std::int64_t cell_bound = std::int64_t{highest<T>} + (std::is_signed_v<T> ? 1 : 0);

template <class Term>
struct window_cells {
  row_source<Term> terms;                            // zero, or an extreme's blank, where absent
  std::optional<row_source<std::uint8_t>> absent{};  // 1 or 0; set only where some may be
  std::optional<row_source<Term>> partners{};        // the second grid's terms, for a covariance
  bool complete = true;                              // false if later rows cannot be read yet
};

/// Owns the views that a window_cells borrows.
template <class Grid, class Term = tables::summand<cell_t<Grid>>>
class window_input {
  using T = cell_t<Grid>;

 public:
  window_input(const Grid& cells, const no_data_value<T>& no_data, const Term& blank = Term{})
      : cells_(detail::evaluated(cells)),
        absent_(gridalg::transformed(std::as_const(cells_), absence(no_data.value()))),
        terms_(
            gridalg::transformed(std::as_const(cells_), present_term{absent_.function(), blank})) {}
  window_input(const window_input&) = delete;
  window_input& operator=(const window_input&) = delete;

  [[nodiscard]] window_cells<Term> rows() const {
    window_cells<Term> rows{terms()};
    if (absent_.function().active) rows.absent.emplace(absent_);
    return rows;
  }

 private:
  // For numbers it does not look whether it is active.
  struct absence {
    std::conditional_t<number_cell<T>, T, std::optional<T>> no_data{};
    bool active = false;

    explicit absence(const std::optional<T>& given) : active(given.has_value()) {
      if constexpr (number_cell<T>) {
        no_data = given.value_or(T{});
      } else {
        no_data = given;
      }
    }

    std::uint8_t operator()(const T& value) const {
      if constexpr (number_cell<T>) {
        return is_no_data(value, no_data);
      } else if constexpr (std::equality_comparable<T>) {
        return active && (value == *no_data || (equals_nothing(value) && equals_nothing(*no_data)));
      } else {
        return 0;
      }
    }
  };

  struct present_term {
    absence absent;
    Term blank;

    Term operator()(const T& value) const {
      if constexpr (number_cell<T>) {
        const auto term = static_cast<Term>(value);
        const Term stand_in = blank;  // read in any case, so that the loop has no branch
        return (absent(value) & (std::same_as<T, Term> || absent.active)) != 0 ? stand_in : term;
      } else {
        return absent(value) ? blank : static_cast<Term>(tables::to_sum(value));
      }
    }
  };

  [[nodiscard]] row_source<Term> terms() const {
    if constexpr (number_cell<T> && std::same_as<T, Term>) {
      if (!absent_.function().active) return row_source<Term>(cells_);
    }
    return row_source<Term>(terms_);
  }

  evaluated_t<Grid> cells_;
  transformed_view<const std::remove_reference_t<evaluated_t<Grid>>&, absence> absent_;
  transformed_view<const std::remove_reference_t<evaluated_t<Grid>>&, present_term> terms_;
};

}  // namespace gridalg::detail::windows
