// Lists the copies of a halo exchange. A grid that wraps is repeated along that axis, and each part
// of each repeat that meets a halo is one copy: it cannot meet two arms of a halo without corners,
// since it would then overlap the halo's own part.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/partition/common/paint.hpp>
#include <gridalg/detail/partition/common/part_index.hpp>
#include <gridalg/partition/halo_options.hpp>
#include <span>
#include <stdexcept>
#include <tuple>
#include <vector>

namespace gridalg::detail::partition {

/// Copy is gridalg::halo_copy.
template <class Copy>
class halo_planner {
 public:
  halo_planner(shape size, std::span<const rect> parts, const halo_options& options)
      : size_(size),
        parts_(parts),
        options_(options),
        work_(options.limits),
        index_(checked_parts(), work_) {}

  std::vector<Copy> copies() {
    // A halo holds its own part once more each time that it goes right round the grid.
    const auto owners = static_cast<double>(std::count_if(parts_.begin(), parts_.end(), has_cells));
    const auto images = [](index_t reach, index_t length) {
      const index_t each_way = reach / (std::max)(length, index_t{1});
      return 2 * static_cast<double>(each_way);
    };
    const double down = options_.wrap_rows ? images(reach().rows, size_.rows) : 0;
    const double across = options_.wrap_cols ? images(reach().cols, size_.cols) : 0;
    const double turns = down + across + (options_.corners ? down * across : 0);
    if (const double bytes = turns * owners * sizeof(Copy);
        bytes > static_cast<double>(work_.bytes_left()))
      work_.out_of_memory(bytes);
    for (std::size_t to = 0; to < parts_.size(); ++to) {
      if (has_cells(parts_[to])) fill_halo(to);
    }
    return std::move(copies_);
  }

 private:
  static constexpr std::uint64_t steps_per_copy = 16;

  [[nodiscard]] std::span<const rect> checked_parts() const {
    require_no_negative_size(size_);
    if (options_.width < 0)
      fail<std::invalid_argument>(".width is ", options_.width, "; it must be at least 0");
    const auto [down, across] = reach();
    if ((std::max)({size_.rows, size_.cols, down, across}) > highest<index_t> / 4)
      fail<std::invalid_argument>("a halo of .width ", options_.width, " on the ", size_,
                                  " grid reaches too far for index_t");
    for (const rect& part : parts_) require_inside(size_, part);
    return parts_;
  }

  [[nodiscard]] shape reach() const {
    return {options_.wrap_rows ? options_.width : (std::min)(options_.width, size_.rows),
            options_.wrap_cols ? options_.width : (std::min)(options_.width, size_.cols)};
  }

  // Without wide halos, a part has at most eight copies on average, and mostly about six.
  GRIDALG_COLD void make_room() {
    const std::size_t room = (std::max)(2 * copies_.size(), 8 * parts_.size());
    work_.reserve(room, sizeof(Copy));
    work_.release(copies_.size() * sizeof(Copy));
    copies_.reserve(room);
  }

  // Adds a copy from each part that meets an area, which holds the part `to`.
  void add_copies(std::size_t to, const rect& area) {
    const cell first{options_.wrap_rows ? area.row - floor_mod(area.row, size_.rows) : 0,
                     options_.wrap_cols ? area.col - floor_mod(area.col, size_.cols) : 0};
    const cell end{options_.wrap_rows ? area.row + area.rows : 1,
                   options_.wrap_cols ? area.col + area.cols : 1};
    for (index_t top = first.row; top < end.row; top += size_.rows) {
      for (index_t left = first.col; left < end.col; left += size_.cols) {
        const rect seen{area.row - top, area.col - left, area.rows, area.cols};
        work_.spend(steps_per_copy);
        index_.for_each_meeting(seen, [&](std::size_t from) {
          if (top == 0 && left == 0 && has_cells(intersection(parts_[from], parts_[to]))) {
            if (from != to) fail_overlap(parts_, (std::max)(from, to));
            return;
          }
          work_.spend(steps_per_copy);
          if (copies_.size() == copies_.capacity()) make_room();
          const rect source = intersection(parts_[from], seen);
          copies_.push_back({static_cast<index_t>(from),
                             static_cast<index_t>(to),
                             source,
                             {source.row + top, source.col + left, source.rows, source.cols}});
        });
      }
    }
  }

  void fill_halo(std::size_t to) {
    const auto [row, col, rows, cols] = parts_[to];
    const auto [down, across] = reach();
    const auto first = static_cast<std::ptrdiff_t>(copies_.size());
    if (options_.corners) {
      add_copies(to, {row - down, col - across, rows + 2 * down, cols + 2 * across});
    } else {
      add_copies(to, {row - down, col, rows + 2 * down, cols});
      add_copies(to, {row, col - across, rows, cols + 2 * across});
    }
    std::sort(copies_.begin() + first, copies_.end(), [](const Copy& a, const Copy& b) {
      return std::tie(a.from, a.target.row, a.target.col) <
             std::tie(b.from, b.target.row, b.target.col);
    });
  }

  shape size_;
  std::span<const rect> parts_;
  const halo_options& options_;
  budget work_;
  part_index index_;
  std::vector<Copy> copies_;
};

}  // namespace gridalg::detail::partition
