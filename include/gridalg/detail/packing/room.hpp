// The cells that are still bare, a bit each, and where a piece fits on them. A piece is taken as a
// few boxes, so that no work here grows with its area.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/bit_plane.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>
#include <gridalg/tiling/orientation.hpp>

namespace gridalg::detail::packing {

/// Appends the runs of an orientation's rows, each joined with the like runs below it.
GRIDALG_SHARED inline void add_boxes(const orientation& lying, metered_vector<rect>& boxes) {
  metered_vector<id> last_from(static_cast<std::size_t>(lying.size.cols), none, boxes.work());
  const cell* const end = lying.cells.data() + lying.cells.size();
  for (const cell* run = lying.cells.data(); run != end;) {
    index_t length = 1;
    while (run + length != end && run[length] == cell{run->row, run->col + length}) ++length;
    boxes.work().pace(static_cast<std::size_t>(length));
    id& last = last_from.data()[run->col];
    if (last != none && boxes[last].cols == length &&
        boxes[last].row + boxes[last].rows == run->row) {
      ++boxes[last].rows;
    } else {
      last = static_cast<id>(boxes.size());
      boxes.push_back({run->row, run->col, 1, length});
    }
    run += length;
  }
}

class room {
 public:
  const std::size_t words;  ///< of a plane

  GRIDALG_SHARED explicit room(const instance& task)
      : words(words_in_plane(task.model.free())),
        task_(task),
        width_(task.model.width()),
        bare_(task.work),
        eroded_(task.work),
        boxes_(task.work),
        first_boxes_(1, task.work) {
    for (const oriented_piece& lying : task.orientations) {
      add_boxes(*lying.original, boxes_);
      for (std::size_t i = first_boxes_.back(); i < boxes_.size(); ++i) {
        const cell corner = task.model.turned(cell{boxes_[i].row, boxes_[i].col});
        const shape size = task.model.turned(shape{boxes_[i].rows, boxes_[i].cols});
        boxes_[i] = {corner.row, corner.col - lying.first_col, size.rows, size.cols};
      }
      first_boxes_.push_back(static_cast<id>(boxes_.size()));
    }
    clear();
  }

  GRIDALG_SHARED ~room() = default;

  void clear() { copy_bits(task_.model.free(), bare_); }

  /// Sets the bit of each position where the orientation fits and is worth using.
  GRIDALG_SHARED void find_places(id orientation, word* plane) {
    const oriented_piece& lying = task_.orientations[orientation];
    // With no cells to test, it fits wherever it is allowed and within the board.
    const oriented_piece frame{lying.piece,     lying.original, lying.size,
                               lying.first_col, task_.work,     lying.allowed_plane};
    for (std::size_t at = 0; at + 1 < words; ++at) {
      task_.work.pace(8);
      plane[at] = task_.model.fits_ahead(frame, start_of(at));
    }
    for (id index = first_boxes_[orientation]; index < first_boxes_[orientation + 1]; ++index) {
      const rect& box = boxes_[index];
      eroded_ = bare_;
      erode(eroded_, {box.rows, box.cols}, width_);
      intersect(plane, eroded_, box.row * width_ + box.col);
    }
    for (std::size_t at = 0; at + 1 < words; ++at) {
      task_.work.pace(8);
      plane[at] = task_.worth_using(lying, start_of(at), plane[at]);
    }
  }

  [[nodiscard]] bool fits(candidate place) const {
    return all_runs(place, [&](index_t at, word run) {
      return (tiling::bits_from(bare_.data(), at) & run) == run;
    });
  }

  void cover(candidate place) {
    all_runs(place, [&](index_t at, word run) {
      word* const first = bare_.data() + (at >> 6);
      first[0] &= ~(run >> (at & 63));
      first[1] &= ~(run << 1 << (~at & 63));
      return true;
    });
  }

  void spend(std::uint64_t steps) const { spend_on_layout(task_.work, steps); }

  static index_t start_of(std::size_t word_index) {
    return static_cast<index_t>(word_index) * word_bits;
  }

 private:
  /// Whether test(position, bits) holds for each run of up to 64 cells of a placement.
  template <class Test>
  GRIDALG_INLINE bool all_runs(candidate place, Test test) const {
    const rect* const end = boxes_.data() + first_boxes_[place.orientation + 1];
    for (const rect* box = boxes_.data() + first_boxes_[place.orientation]; box != end; ++box) {
      for (index_t row = box->row; row < box->row + box->rows; ++row) {
        const index_t first = static_cast<index_t>(place.position) + row * width_ + box->col;
        for (index_t col = 0; col < box->cols; col += word_bits) {
          if (!test(first + col, tiling::leading_bits(box->cols - col))) return false;
        }
      }
    }
    return true;
  }

  const instance& task_;
  index_t width_;
  bit_plane bare_;
  bit_plane eroded_;
  metered_vector<rect> boxes_;      ///< from each orientation's first cell
  metered_vector<id> first_boxes_;  ///< of each orientation, and then the end
};

}  // namespace gridalg::detail::packing
