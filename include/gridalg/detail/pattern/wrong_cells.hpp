// The cells of a window that have a cost.
#pragma once

#include <cstdint>
#include <cstring>
#include <gridalg/detail/bit_words.hpp>
#include <gridalg/detail/pattern/cost_grid.hpp>
#include <gridalg/detail/pattern/scratch.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/grid/grid.hpp>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace gridalg::detail::patterns {

/// Calls visit(cell) for each cell of a strip that is marked, in row order. Marks are read in
/// whole words, so a word of zeros must follow them.
template <class Visit>
void for_each_marked(const std::uint8_t* marks, rect strip, const Visit& visit) {
  // Divides by the width exactly, since a strip of many rows is short.
  constexpr int bits_after_point = 20;
  constexpr index_t one = 1 << bits_after_point;
  static_assert(strip_cells * narrow_cols < one);
  const std::int64_t inverse = strip.rows == 1 ? 0 : one / strip.cols + 1;
  for (index_t first = 0; first < strip.rows * strip.cols; first += marks_in_word) {
    detail::for_each_mark(packed_marks(marks + first), [&](index_t bit) {
      const index_t i = first + bit;
      const auto row = static_cast<index_t>(i * inverse >> bits_after_point);
      visit(cell{strip.row + row, strip.col + i - row * strip.cols});
    });
  }
}

/// The cells of a window that have a cost in one phase. Model is `mismatches` or a cost_model.
template <class Model>
class wrong_marks {
 public:
  /// The window must be checked, and not empty.
  wrong_marks(const Model& model, const rect& area, cell phase)
      : model_(model),
        area_(area),
        phase_(phase),
        mark_(model.prepare(model.wanted, model.strips_of(area, area.cols, only_phase(phase)))),
        marks_(mark_.strip() * area.cols + marks_in_word) {}

  [[nodiscard]] index_t strip() const { return mark_.strip(); }

  /// Calls visit(marks, strip), from the top down.
  template <class Visit>
  void for_each(const Visit& visit) {
    patterns::for_each_strip(model_, mark_, area_, [&](auto& strip, const rect& rows) {
      strip.mark(phase_, marks_.data());
      std::memset(marks_.data() + rows.rows * rows.cols, 0, marks_in_word);
      visit(marks_.data(), rows);
    });
  }

 private:
  const Model& model_;
  rect area_;
  cell phase_;
  typename Model::marker_type mark_;
  scratch<std::uint8_t> marks_;
};

/// Whether the window has any cell. Throws unless it is inside, and the phase in the motif.
template <class Model>
bool has_cells(const Model& model, const rect& area, cell phase) {
  require_inside(model.size(), area);
  require_phase(shape_of(model.wanted.motif()), phase);
  return detail::has_cells(area);
}

inline index_t count_marks(const std::uint8_t* marks, const rect& strip) {
  index_t sum = 0;
  for (index_t first = 0; first < strip.rows * strip.cols; first += marks_in_word) {
    std::uint8_t in_word = 0;
    for (index_t i = 0; i < marks_in_word; ++i) in_word += marks[first + i];
    sum += in_word;
  }
  return sum;
}

template <class Model>
std::vector<cell> list_wrong_cells(const Model& model, const rect& area, cell phase) {
  std::vector<cell> wrong;
  if (!patterns::has_cells(model, area, phase)) return wrong;
  wrong_marks marked(model, area, phase);
  // Counting them first is quicker than letting a long list grow.
  const bool one_strip = marked.strip() == area.rows;
  std::size_t count = 0;
  const auto add_up = [&](const std::uint8_t* marks, const rect& strip) {
    count += static_cast<std::size_t>(count_marks(marks, strip));
  };
  if (!one_strip) marked.for_each(add_up);
  marked.for_each([&](const std::uint8_t* marks, const rect& strip) {
    if (one_strip) add_up(marks, strip);
    wrong.reserve(count);
    for_each_marked(marks, strip, [&](cell place) { wrong.push_back(place); });
  });
  return wrong;
}

/// Whether each colour of a pattern of integers is a value of the integer type Cell.
template <class Cell, class Wanted>
bool colours_fit(const pattern<Wanted>& wanted) {
  if constexpr (std::is_integral_v<Cell> && std::is_integral_v<Wanted>) {
    for (const Wanted colour : wanted.motif()) {
      if (!same_colour(static_cast<Cell>(colour), colour)) return false;
    }
  }
  return true;
}

/// Sets the marked cells of a run to the colours.
template <class Cell>
void paint_run(Cell* cells, const Cell* colours, const std::uint8_t* marks, index_t count) {
  using word = simd::unsigned_of_size<sizeof(Cell)>;
  simd::dispatch<simd::avx2>([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Cell, Bytes>;
    const auto words = [](const Cell* from) GRIDALG_KERNEL {
      return simd::reinterpret<word>(simd::load<lanes>(from));
    };
    index_t i = 0;
    for (; i + lanes <= count; i += lanes) {
      const auto painted = simd::if_equal(simd::load_as<word, lanes>(marks + i), {},
                                          words(cells + i), words(colours + i));
      std::memcpy(cells + i, &painted.all, sizeof painted.all);
    }
    for (; i < count; ++i) cells[i] = (marks[i] != 0 ? colours : cells)[i];
  });
}

/// Sets the model's wrong cells in a copy of its grid.
template <class Cell, class Model, class Wanted>
grid<Cell> repaint(grid<Cell> copy, const Model& model, const pattern<Wanted>& wanted,
                   const rect& area, cell phase) {
  static_assert(!std::is_integral_v<Cell> || !std::is_floating_point_v<Wanted>,
                "gridalg: integer cells cannot be repainted to a motif of floats. Round the motif, "
                "or convert the grid");
  if (!patterns::has_cells(model, area, phase)) return copy;
  wrong_marks marked(model, area, phase);
  if constexpr (lane_cell<Cell> && std::is_arithmetic_v<Wanted>) {
    if (!std::is_integral_v<Cell> || patterns::colours_fit<Cell>(wanted)) {
      const tiled_motif<Cell> colours(wanted,
                                      {area.col, area.cols, marked.strip(), only_phase(phase)});
      marked.for_each([&](const std::uint8_t* marks, const rect& strip) {
        const index_t rows = strip.cols == copy.cols() ? strip.rows : 1;  // that lie end to end
        for (index_t row = strip.row; row < strip.row + strip.rows; row += rows) {
          colours.for_each_run({row, strip.col}, rows * strip.cols, phase,
                               [&](index_t done, const Cell* run, index_t length) {
                                 paint_run(&copy(row, strip.col) + done, run, marks + done, length);
                               });
          marks += strip.cols;
        }
      });
      return copy;
    }
  }
  marked.for_each([&](const std::uint8_t* marks, const rect& strip) {
    for_each_marked(marks, strip, [&](cell place) {
      const Wanted& colour = wanted.at(place, phase);
      copy(place.row, place.col) = static_cast<Cell>(colour);
      if constexpr (std::is_integral_v<Cell> && std::is_integral_v<Wanted>) {
        if (!same_colour(static_cast<Cell>(colour), colour)) {
          fail<std::invalid_argument>("the colour ", +colour, " does not fit the grid's cell type");
        }
      }
    });
  });
  return copy;
}

}  // namespace gridalg::detail::patterns
