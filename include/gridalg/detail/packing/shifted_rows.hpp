// The best layout in shifted rows, or in shifted columns: the board is cut right across into
// strips, and each holds bounding boxes side by side against its first edge. One dynamic programme
// fills a strip, and another chooses the strips. Every lattice is such a layout.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/draft.hpp>
#include <gridalg/detail/packing/instance.hpp>

namespace gridalg::detail::packing {

class shifted_rows {
 public:
  /// Uses only these orientations, and takes no heed of their supplies.
  GRIDALG_SHARED shifted_rows(draft& sheet, id_range orientations, bool as_columns)
      : sheet_(sheet),
        size_(turned({sheet.task.model.rows(), sheet.task.model.width()}, as_columns)),
        strides_(turned({sheet.task.model.width(), 1}, as_columns)),
        shift_((std::max)(0, 34 - std::countl_zero(sheet.task.dearest()))),
        boxes_(sheet.task.work),
        from_col_(static_cast<std::size_t>(size_.cols) + 1, sheet.task.work) {
    const word* plane = sheet.find_places(orientations);
    for (const id orientation : orientations) {
      const oriented_piece& lying = sheet.task.orientations[orientation];
      const worth& each = sheet.task.worths[lying.piece];
      boxes_.push_back({orientation, &lying, turned(lying.size, as_columns), plane,
                        each.varies() ? varying : scaled(each.highest)});
      plane += sheet.bare.words;
    }
  }

  GRIDALG_SHARED void lay() {
    budget& work = sheet_.task.work;
    const auto rows = static_cast<std::size_t>(size_.rows);
    metered_vector<std::int64_t> from_row(rows + 1, work);
    metered_vector<index_t> heights(rows, work);  // of the best strip from each row, or 0 for none
    for (index_t row = size_.rows; row-- > 0;) {
      std::int64_t* const best = from_row.data() + row;
      *best = best[1];
      for (const box& tallest : boxes_) {
        const index_t height = tallest.size.rows;
        if (height > size_.rows - row || !is_first_of_its_height(tallest)) continue;
        const std::int64_t total = fill_strip(row, height) + best[height];
        if (total < *best) continue;
        *best = total;
        heights.data()[row] = height;
      }
    }
    metered_vector<candidate> places(work);
    for (index_t row = 0; row < size_.rows; row += (std::max)(heights.data()[row], index_t{1})) {
      if (heights.data()[row] > 0) list_strip(row, heights.data()[row], places);
    }
    sheet_.lay_all(places, false);
  }

 private:
  static constexpr std::int64_t varying = -1;

  struct box {
    id orientation;
    const oriented_piece* lying;
    shape size;
    const word* places;
    std::int64_t gain;
  };

  static shape turned(shape size, bool turns) { return turns ? shape{size.cols, size.rows} : size; }

  /// From 1 to about 2^30, so that totals fit and a piece that is only owed counts too.
  [[nodiscard]] std::int64_t scaled(std::int64_t value) const {
    return (std::max)(value >> shift_, std::int64_t{1});
  }

  [[nodiscard]] bool is_first_of_its_height(const box& given) const {
    const box* first = boxes_.begin();
    while (first->size.rows != given.size.rows) ++first;
    return first == &given;
  }

  /// 0 if the box cannot have its corner there.
  [[nodiscard]] std::int64_t gain_at(const box& each, index_t corner) const {
    const index_t position = corner + each.lying->first_col;
    const auto fits = static_cast<std::int64_t>(each.places[position >> 6] >> (~position & 63) & 1);
    if (each.gain != varying) return fits * each.gain;
    return fits == 0 ? 0 : scaled(sheet_.task.value_at(*each.lying, position));
  }

  [[nodiscard]] bool lies_in_strip(const box& each, index_t col, index_t height) const {
    return each.size.rows <= height && each.size.cols <= size_.cols - col;
  }

  /// Sets the most that the strip holds from each column on, and returns the first.
  GRIDALG_SHARED std::int64_t fill_strip(index_t row, index_t height) {
    std::int64_t* const from = from_col_.data();
    std::int64_t best = 0;
    for (index_t col = size_.cols; col-- > 0;) {
      if (col % word_bits == 0) sheet_.bare.spend(word_bits / 2 * boxes_.size());
      const index_t corner = row * strides_.rows + col * strides_.cols;
      for (const box& each : boxes_) {
        if (lies_in_strip(each, col, height))
          best = (std::max)(best, gain_at(each, corner) + from[col + each.size.cols]);
      }
      from[col] = best;
    }
    return best;
  }

  void list_strip(index_t row, index_t height, metered_vector<candidate>& places) {
    fill_strip(row, height);
    const std::int64_t* const from = from_col_.data();
    for (index_t col = 0; from[col] > 0; ++col) {
      const index_t corner = row * strides_.rows + col * strides_.cols;
      for (const box& each : boxes_) {
        const std::int64_t gain = lies_in_strip(each, col, height) ? gain_at(each, corner) : 0;
        if (gain == 0 || gain + from[col + each.size.cols] != from[col]) continue;
        places.push_back({static_cast<id>(corner + each.lying->first_col), each.orientation});
        col += each.size.cols - 1;
        break;
      }
    }
  }

  draft& sheet_;
  shape size_;     ///< with the strips as its rows, as are all sizes here
  shape strides_;  ///< in positions, to the next row and to the next column
  int shift_;
  metered_vector<box> boxes_;
  metered_vector<std::int64_t> from_col_;
};

}  // namespace gridalg::detail::packing
