// Cells that are absent for another reason than their own value: by .ignore, or because the other
// grid of a covariance lacks them.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/option_internals.hpp>
#include <gridalg/detail/grid/source_view.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/grid/optional_grid.hpp>
#include <gridalg/grid/transformed.hpp>
#include <optional>

namespace gridalg::detail::windows {

/// A grid of bool as a mark for each sample. Flag is a parameter only so that including this header
/// instantiates nothing.
template <class Flag>
class mark_view : public grid_interface<mark_view<Flag>> {
 public:
  mark_view(const row_source<Flag>& flags, index_t channels)
      : grid_interface<mark_view>({flags.size().rows, flags.size().cols * channels}),
        flags_(flags),
        channels_(channels) {}

  static std::uint8_t get(const mark_view& self, index_t row, index_t col) {
    std::uint8_t scratch = 0;
    return *self.lend_run({row, col}, 1, &scratch);
  }

  const std::uint8_t* lend_run(cell first, index_t count, std::uint8_t* scratch) const {
    const index_t skipped = first.col % channels_;
    const index_t cells = ceil_div(skipped + count, channels_);
    const Flag* const flags =
        flags_.read({first.row, first.col / channels_}, cells, reinterpret_cast<Flag*>(scratch));
    const auto* const marks = reinterpret_cast<const std::uint8_t*>(flags);
    if (channels_ == 1) return marks;
    // From the end, as the flags may lie in the scratch.
    for (index_t col = cells - 1, i = count - 1; col >= 0; --col) {
      const std::uint8_t mark = marks[col];
      for (; i >= 0 && i + skipped >= col * channels_; --i) scratch[i] = mark;
    }
    return scratch;
  }

 private:
  const row_source<Flag>& flags_;
  index_t channels_;
};

template <class Term>
struct blank_if {
  Term blank;
  // NOLINTNEXTLINE(performance-unnecessary-value-param): nor may this be read in a branch
  Term operator()(Term term, std::uint8_t mark) const {
    const Term stand_in = blank;  // read in any case, so that the loop has no branch
    return mark != 0 ? stand_in : term;
  }
};

/// Owns the views that make more cells absent.
template <class Term, class Mark = std::uint8_t>
class masked_cells {
 public:
  GRIDALG_COLD masked_cells(const window_cells<Term>& cells, const row_source<Mark>& marks,
                            const Term& blank)
      : terms_(source_view(cells.terms), source_view(marks), {blank}),
        either_(source_view(cells.absent.value_or(marks)), source_view(marks), {1}),
        rows_{row_source(terms_), cells.absent ? row_source(either_) : marks} {}
  masked_cells(const masked_cells&) = delete;
  masked_cells& operator=(const masked_cells&) = delete;
  GRIDALG_SHARED ~masked_cells() = default;

  [[nodiscard]] const window_cells<Term>& rows() const { return rows_; }

 private:
  transformed_pair_view<source_view<Term>, source_view<Mark>, blank_if<Term>> terms_;
  transformed_pair_view<source_view<Mark>, source_view<Mark>, blank_if<Mark>> either_;
  window_cells<Term> rows_;
};

/// The cells less those of .ignore, which it borrows.
template <class Term, class Flag = bool>
class unignored_cells {
 public:
  /// `size` is in pixels.
  GRIDALG_SHARED unignored_cells(const window_cells<Term>& cells, const optional_grid<Flag>& ignore,
                                 shape size, index_t channels, const Term& blank)
      : given_(cells) {
    if (const auto* const flags = option_internals::rows(ignore, size, ".ignore"))
      masked_.emplace(cells, row_source(marks_.emplace(*flags, channels)), blank);
  }

  [[nodiscard]] const window_cells<Term>& rows() const {
    return masked_ ? masked_->rows() : given_;
  }

 private:
  window_cells<Term> given_;
  std::optional<mark_view<Flag>> marks_;
  std::optional<masked_cells<Term>> masked_;
};

/// Two grids, each without the cells that either lacks.
template <class Term>
class paired_cells {
 public:
  GRIDALG_SHARED paired_cells(const window_cells<Term>& first, const window_cells<Term>& second)
      : rows_(first) {
    if (second.absent) rows_ = first_.emplace(first, *second.absent, Term{}).rows();
    rows_.partners =
        first.absent ? second_.emplace(second, *first.absent, Term{}).rows().terms : second.terms;
  }

  [[nodiscard]] const window_cells<Term>& rows() const { return rows_; }

 private:
  std::optional<masked_cells<Term>> first_;
  std::optional<masked_cells<Term>> second_;
  window_cells<Term> rows_;
};

}  // namespace gridalg::detail::windows
