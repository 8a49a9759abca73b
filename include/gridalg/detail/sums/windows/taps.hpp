// A row of window totals as the sum of a few shifted rows, its taps.
//
// Every engine ends each row with a list of taps, and whatever wants the totals adds them up in its
// own loop. So they go from registers straight into a division, a comparison or the output.
#pragma once

#include <gridalg/detail/sums/windows/totals.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

struct tap {
  index_t offset;     // in lanes, within the memory that all the taps share
  merge_sizes sizes;  // of the taps before it, and its own
};

class tap_list {
 public:
  static constexpr int capacity = 9;

  tap_list() {}  // NOLINT(*-equals-default, *-member-init): so that nothing clears the spare taps

  /// Of totals that cover this many columns.
  void add(index_t offset, index_t columns) {
    taps_[count_++] = {offset, {covered_, static_cast<double>(columns), 0}};
    covered_ += static_cast<double>(columns);
  }

  void clear() {
    count_ = 0;
    covered_ = 0;
  }

  /// Completes the sizes, for columns of this many cells.
  template <class Kind>
  void size_for(index_t height) {
    for (int i = 0; i < count_; ++i) {
      merge_sizes& sizes = taps_[i].sizes;
      sizes = Kind::sizes(sizes.own, sizes.other, static_cast<double>(height));
    }
  }

  [[nodiscard]] bool is_full() const { return count_ == capacity; }
  [[nodiscard]] const tap* begin() const { return taps_; }
  [[nodiscard]] const tap* end() const { return taps_ + count_; }

 private:
  tap taps_[capacity];
  int count_ = 0;
  double covered_ = 0;
};

/// The grid's next row, which a pass that only waits on arithmetic can fetch meanwhile.
struct upcoming_row {
  const void* cells = nullptr;
  index_t cell_bytes = 0;
};

/// Borrows its list, and is cheap to copy into a kernel.
template <class Kind>
class tapped_row {
  using Lane = typename Kind::lane;

 public:
  tapped_row(const Lane* memory, const tap_list& list, index_t stride)
      : memory_(memory),
        first_(list.begin()->offset),
        rest_(list.begin() + 1),
        end_(list.end()),
        stride_(stride) {}

  /// The first planes of another Kind.
  template <class Other>
  explicit tapped_row(const tapped_row<Other>& all)
      : memory_(all.memory_),
        first_(all.first_),
        rest_(all.rest_),
        end_(all.end_),
        stride_(all.stride_) {}

  /// The totals from lane i on, merged from the first tap to the last.
  template <class Shape>
  GRIDALG_INLINE auto at(Shape shape, index_t i) const {
    const Lane* const here = memory_ + i;
    auto total = load_totals<Kind>(shape, here + first_, stride_);
    for (const tap* next = rest_; next != end_; ++next) {
      total = merge_totals<Kind>(total, load_totals<Kind>(shape, here + next->offset, stride_),
                                 next->sizes);
    }
    return total;
  }

  /// Writes `count` totals, and up to spare_lanes more. No tap may start before `to` in its row.
  void write(Lane* to, index_t stride, index_t count, upcoming_row upcoming = {}) const {
    simd::dispatch([=, row = *this]<int Bytes>() GRIDALG_KERNEL {
      constexpr int step = step_of<Kind, Bytes>;
      for (index_t i = 0; i < count; i += step) {
        if (std::is_same_v<Lane, double> && upcoming.cells != nullptr) {
          read_ahead_of<step>(static_cast<const Lane*>(upcoming.cells), i * upcoming.cell_bytes);
        }
        store_totals<Kind, step>(to + i, stride, row.at(simd::batch_shape<step, Bytes>(), i));
      }
    });
  }

 private:
  template <class Other>
  friend class tapped_row;

  const Lane* memory_;
  index_t first_;
  const tap* rest_;
  const tap* end_;
  index_t stride_;
};

}  // namespace gridalg::detail::windows
