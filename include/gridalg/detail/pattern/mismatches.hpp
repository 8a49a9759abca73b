// Compares strips of a grid with a pattern.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/pattern/byte_codes.hpp>
#include <gridalg/detail/pattern/strips.hpp>
#include <gridalg/detail/pattern/tiled_motif.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace gridalg::detail::patterns {

/// A run of bytes in one phase: a cell is a mismatch where the two differ, unless it is ignored.
struct compared_bytes {
  const std::uint8_t* found = nullptr;
  const std::uint8_t* wanted = nullptr;
  const bool* ignored = nullptr;

  /// 1 for each mismatch among N cells, and else 0.
  template <int N>
  [[nodiscard]] GRIDALG_INLINE simd::vec<std::uint8_t, N> marks(index_t i) const {
    auto counts = simd::broadcast<N>(std::uint8_t{1});
    if (ignored != nullptr) counts = counts - simd::load<N>(ignored + i);
    return simd::if_equal(simd::load<N>(found + i), simd::load<N>(wanted + i), {}, counts);
  }
};

template <class Run = compared_bytes>
void write_marks(const Run& run, index_t count, std::uint8_t* marks) {
  const auto kernel = [=]<int Bytes>() GRIDALG_KERNEL {
    const auto write = [&](const Run& known) GRIDALG_KERNEL {
      for (index_t i = 0; i + Bytes < count; i += Bytes) {
        read_ahead(known.found + i);
        simd::store(marks + i, known.template marks<Bytes>(i));
      }
      simd::store(marks + count - Bytes, known.template marks<Bytes>(count - Bytes));
    };
    run.ignored == nullptr ? write({run.found, run.wanted}) : write(run);
  };
  if (count >= simd::baseline) return simd::dispatch<simd::avx2>(kernel, count);
  for (index_t i = 0; i < count; ++i) marks[i] = run.template marks<1>(i)[0];
}

/// A pattern that is ready to be compared with cells, in bytes where it can be.
template <class Cell, class Wanted>
class marker {
 public:
  static constexpr bool both_integers = std::is_integral_v<Cell> && std::is_integral_v<Wanted>;

  /// Whether every pattern is compared in bytes.
  static constexpr bool always_bytes =
      both_integers && sizeof(Cell) == 1 && std::is_same_v<Cell, Wanted>;

  GRIDALG_SHARED marker(const pattern<Wanted>& wanted, const motif_use& use) : strip_(use.strip) {
    if constexpr (both_integers) {
      const auto is_code = [](Wanted colour) {
        const auto code = static_cast<std::uint8_t>(colour);
        return sizeof(Cell) == 1 ? same_colour(static_cast<Cell>(colour), colour)
                                 : same_colour(code, colour) && code != other_code;
      };
      bool all_codes = true;
      for (const Wanted colour : wanted.motif()) all_codes &= always_bytes || is_code(colour);
      if (all_codes) as_bytes_.emplace(wanted, use);
    }
    if constexpr (!always_bytes) {
      if (!as_bytes_) as_given_.emplace(wanted, use);
    }
  }

  /// For a cost function, which takes the colours as they are. It compares nothing.
  marker(std::in_place_t /*as_given*/, const pattern<Wanted>& wanted, const motif_use& use)
      : strip_(use.strip), as_given_(std::in_place, wanted, use) {}

  /// The most rows in a strip.
  [[nodiscard]] index_t strip() const { return strip_; }
  [[nodiscard]] const tiled_motif<Wanted>& given() const { return *as_given_; }
  /// Null unless cells are compared in bytes.
  [[nodiscard]] const tiled_motif<std::uint8_t>* bytes() const {
    return both_integers && as_bytes_ ? &*as_bytes_ : nullptr;
  }

  /// A run of cells in those bytes, which are written to `room` unless they are bytes already.
  static const std::uint8_t* narrowed(const Cell* cells, index_t count, std::uint8_t* room) {
    if constexpr (both_integers && sizeof(Cell) > 1) {
      write_codes(cells, count, room);
      return room;
    } else {
      return reinterpret_cast<const std::uint8_t*>(cells);
    }
  }

 private:
  index_t strip_;
  std::optional<tiled_motif<std::uint8_t>> as_bytes_;
  std::optional<tiled_motif<Wanted>> as_given_;
};

template <class Cell, class Wanted>
class compared_strip;

/// A grid beside a pattern, where each cell that differs costs 1. Both must outlive it.
template <class Cell, class Wanted>
struct mismatches {
  using value_type = bool;
  using marker_type = marker<Cell, Wanted>;
  using strip_type = compared_strip<Cell, Wanted>;

  row_source<Cell> cells;
  const pattern<Wanted>& wanted;
  phase_set phases;
  const row_source<bool>* ignored = nullptr;

  template <class Grid>
  mismatches(const Grid& given, const pattern<Wanted>& repeated)
      : cells(given), wanted(repeated), phases(pattern_internals::symmetry(repeated).phases) {
    require_ieee_arithmetic<Cell>();
  }

  [[nodiscard]] shape size() const { return cells.size(); }

  /// The strips of an area that is not empty, or of parts of it that are up to `cols` wide.
  [[nodiscard]] motif_use strips_of(const rect& area, index_t cols, phase_set tried) const {
    return {area.col, cols, strip_rows<Cell, Wanted>({area.rows, area.cols}, wanted.period()),
            tried};
  }

  /// Those of the whole grid in every phase.
  [[nodiscard]] motif_use all_strips(index_t cols) const {
    return strips_of({0, 0, size().rows, size().cols}, cols, phases);
  }

  [[nodiscard]] static marker<Cell, Wanted> prepare(const pattern<Wanted>& repeated,
                                                    const motif_use& use) {
    return {repeated, use};
  }
};

template <class Grid, class Wanted>
mismatches(const Grid&, const pattern<Wanted>&) -> mismatches<cell_t<Grid>, Wanted>;

/// Reads a strip of an area once, and compares it in any phase.
template <class Cell, class Wanted>
class compared_strip {
 public:
  GRIDALG_SHARED compared_strip(const mismatches<Cell, Wanted>& problem,
                                const marker<Cell, Wanted>& mark, const rect& area)
      : mark_(mark), area_(area), read_(problem.cells, area, mark.strip()) {
    if (problem.ignored != nullptr) read_ignored_.emplace(*problem.ignored, area, mark.strip());
    if (!is_byte && mark.bytes()) narrowed_ = buffer<std::uint8_t>(mark.strip() * area.cols);
  }

  compared_strip(const compared_strip&) = delete;
  compared_strip& operator=(const compared_strip&) = delete;
  GRIDALG_SHARED ~compared_strip() = default;

  void load(index_t row, index_t rows) {
    area_.row = row;
    area_.rows = rows;
    cells_ = read_(row, rows);
    if (mark_.bytes()) bytes_ = marker_type::narrowed(cells_, count(), narrowed_.data());
    if (read_ignored_) ignored_ = (*read_ignored_)(row, rows);
  }

  /// Of the strip that is loaded.
  [[nodiscard]] const rect& area() const { return area_; }
  [[nodiscard]] cell first() const { return {area_.row, area_.col}; }
  [[nodiscard]] index_t count() const { return area_.rows * area_.cols; }
  [[nodiscard]] const Cell* cells() const { return cells_; }
  [[nodiscard]] const bool* ignored() const { return ignored_; }

  /// Cells that are not compared in bytes become marks beside zeros, in one of two slots.
  compared_bytes in_phase(cell phase, index_t slot = 0) {
    const auto* const wanted = mark_.bytes();
    if (wanted == nullptr || wanted->run() < count()) return marked(phase, slot);
    return {bytes_, wanted->at(first(), phase), ignored_};
  }

  /// Sets marks to 1 for the mismatches, and else to 0.
  GRIDALG_SHARED void mark(cell phase, std::uint8_t* marks) {
    if (ignored_ == nullptr) return compare(phase, marks);
    write_marks(in_phase(phase), count(), marks);
  }

  void write(cell phase, bool* costs) { mark(phase, reinterpret_cast<std::uint8_t*>(costs)); }

 private:
  GRIDALG_SHARED compared_bytes marked(cell phase, index_t slot) {
    const index_t most = mark_.strip() * area_.cols;
    if (marks_.size() == 0) marks_ = buffer<std::uint8_t>(3 * most, 0);
    std::uint8_t* const marks = marks_.data() + slot * most;
    compare(phase, marks);
    return {marks, marks_.data() + 2 * most, ignored_};
  }

  /// As mark, but with no cell ignored.
  GRIDALG_SHARED void compare(cell phase, std::uint8_t* marks) const {
    if (const auto* const codes = mark_.bytes()) {
      return codes->for_each_run(first(), count(), phase,
                                 [&](index_t done, auto* wanted, index_t length) {
                                   write_marks({bytes_ + done, wanted}, length, marks + done);
                                 });
    }
    if constexpr (!marker_type::always_bytes) compare_as_given(phase, marks);
  }

  void compare_as_given(cell phase, std::uint8_t* marks) const {
    mark_.given().for_each_run(
        first(), count(), phase, [&](index_t done, auto* wanted, index_t length) {
          const auto differs = [wanted, found = cells_ + done](index_t i) {
            return !patterns::same_colour(found[i], wanted[i]);
          };
          if constexpr (std::is_scalar_v<Cell> && !(is_byte && marker_type::both_integers)) {
            detail::fill_run(marks + done, length, differs);
          } else {
            for (index_t i = 0; i < length; ++i) marks[done + i] = differs(i);
          }
        });
  }

  using marker_type = marker<Cell, Wanted>;
  static constexpr bool is_byte = sizeof(Cell) == 1;

  const marker_type& mark_;
  rect area_;
  strip_reader<Cell> read_;
  std::optional<strip_reader<bool>> read_ignored_;
  buffer<std::uint8_t> narrowed_;
  buffer<std::uint8_t> marks_;
  const Cell* cells_ = nullptr;
  const std::uint8_t* bytes_ = nullptr;
  const bool* ignored_ = nullptr;
};

}  // namespace gridalg::detail::patterns
