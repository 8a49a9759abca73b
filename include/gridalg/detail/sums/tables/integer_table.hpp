// Exact sums of any rectangle of integers in O(1), from a table whose entries are too narrow for
// them. Its sums are right for small rectangles, and anchors tell how often a larger one wrapped.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/sums/tables/anchors.hpp>
#include <gridalg/detail/sums/tables/summed_area_table.hpp>
#include <limits>
#include <type_traits>

namespace gridalg::detail::tables {

/// Direct is an integer as wide as the entries, signed if a cell can be negative. Total is a signed
/// one that holds any sum.
template <class Direct, class Total>
class anchored_table {
 public:
  template <class Cell>
  void assign(const row_source<Cell>& cells, int threads) {
    assign(cells, threads, std::numeric_limits<Cell>::digits);
  }

  /// There must be cells, each in [-2^bits, 2^bits), and the entries must have four bits to spare.
  template <class Source>
  void assign(const Source& cells, int threads, int bits) {
    anchors_.prepare(cells.size(), bits, std::numeric_limits<Direct>::digits - bits);
    sums_.assign(cells, threads, [this](index_t row, const entry* entries) GRIDALG_KERNEL {
      anchors_.note_row(row, entries);
    });
    anchors_.finish();
  }

  /// Whether the entries alone give the sum.
  [[nodiscard]] bool is_direct(const rect& area) const {
    return area.rows * area.cols <= anchors_.direct_cells();
  }

  [[nodiscard]] Direct direct_sum(const rect& area) const {
    return static_cast<Direct>(sums_.sum(area));
  }

  [[nodiscard]] GRIDALG_INLINE Total sum(const rect& area) const {
    const entry wrapped = sums_.sum(area);
    if (is_direct(area)) return Total(static_cast<Direct>(wrapped));
    constexpr int bits = std::numeric_limits<entry>::digits;
    return (Total(anchors_.wraps(area, wrapped)) << bits) +
           static_cast<std::make_signed_t<entry>>(wrapped);
  }

 private:
  using entry = std::make_unsigned_t<Direct>;

  summed_area_table<entry> sums_;
  anchors<entry> anchors_;
};

/// 4 bytes a cell for cells of up to 16 bits, 8 for 32 bits and 16 for 64.
template <class Cell>
using integer_table = std::conditional_t<
    sizeof(Cell) <= 2,
    anchored_table<std::conditional_t<std::is_signed_v<Cell>, std::int32_t, std::uint32_t>,
                   std::int64_t>,
    std::conditional_t<sizeof(Cell) == 4, anchored_table<std::int64_t, int128>,
                       summed_area_table<int128>>>;

}  // namespace gridalg::detail::tables
