// What is written for a window that counts too few cells to have a value.
//
// An engine works out such a window as any other, and whatever that gives is then written over. So
// no kernel knows of voids, and a row without any costs one look at its counts.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/statistic.hpp>
#include <gridalg/sums/optional_number.hpp>
#include <gridalg/sums/window_options.hpp>
#include <limits>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

struct fill_rule {
  optional_number given;
  buffer<optional_number> no_data;  // of each channel, if there is one

  template <class T>
  explicit fill_rule(const window_options<T>& options) : given(options.fill) {
    if constexpr (number_cell<sample_of<T>>) {
      const auto& value = options.no_data.value();
      if (!value) return;
      no_data = buffer<optional_number>(samples_in<T>);
      if constexpr (pixel_cell<T>) {
        std::copy_n(value->data(), samples_in<T>, no_data.data());
      } else {
        no_data[0] = *value;
      }
    }
  }
};

/// Whether some window may count fewer cells than this. `masked` is whether any may be absent.
GRIDALG_SHARED inline bool may_have_voids(index_t least, bool masked, const window_plan& plan) {
  if (least == 0) return false;
  if (counts_are_equal(masked, plan)) return plan.most_cells() < least;
  return masked || least > 1 || !plan.rects.empty();  // a box holds its anchor
}

[[noreturn]] GRIDALG_COLD inline void refuse_void(statistic wanted, const window_plan& plan,
                                                  index_t row, const std::uint8_t* voids) {
  const index_t lane = std::find(voids, voids + plan.row_length(), 1) - voids;
  fail<std::overflow_error>("the window ", plan.window_at(row, lane),
                            " counts too few cells to have a ", name_of(wanted),
                            ", and the output's type has no NaN; set .fill");
}

/// Copies the items that are marked 1, a run at a time, since voids mostly lie together.
GRIDALG_SHARED inline void copy_marked(const void* from, void* to, std::size_t item_size,
                                       const std::uint8_t* marks, std::size_t count) {
  const auto find = [=](int mark, std::size_t first) {
    const auto* const found =
        static_cast<const std::uint8_t*>(std::memchr(marks + first, mark, count - first));
    return found == nullptr ? count : static_cast<std::size_t>(found - marks);
  };
  for (std::size_t begin = find(1, 0), end = 0; begin < count; begin = find(1, end)) {
    end = find(0, begin);
    std::memcpy(static_cast<char*>(to) + begin * item_size,
                static_cast<const char*>(from) + begin * item_size, (end - begin) * item_size);
  }
}

/// For an engine that keeps no counts. It counts only near the rows that it is asked about. Mark is
/// a parameter only so that including this header instantiates nothing.
template <class Mark = std::uint8_t>
class void_finder {
 public:
  void_finder(const std::optional<row_source<Mark>>& absent, const window_plan& plan)
      : absent_(absent), plan_(plan) {}

  /// As cell_counts::voids. Each row in turn is either asked about or passed.
  GRIDALG_SHARED const Mark* voids(index_t row, index_t least) {
    if (!counts_) counts_.emplace(absent_, plan_.row_range(row, plan_.rows.count));
    counts_->next();
    idle_rows_ = 0;
    return counts_->voids(least);
  }

  /// It goes on counting for as long as a new start would take. To catch up later would read rows
  /// that an output in place has replaced.
  GRIDALG_SHARED void pass_row() {
    if (!counts_) return;
    counts_->next();
    idle_rows_ += plan_.rows.step;
    if (idle_rows_ > plan_.rows.width) counts_.reset();
  }

 private:
  std::optional<row_source<Mark>> absent_;
  window_plan plan_;
  std::optional<cell_counts<double, Mark>> counts_;
  index_t idle_rows_ = 0;
};

template <class Out>
class void_filler {
 public:
  const index_t least;  ///< of the cells that a window with a value counts
  bool is_needed;

  GRIDALG_SHARED void_filler(statistic wanted, bool masked, const window_plan& plan)
      : least(least_count(wanted, plan)), is_needed(may_have_voids(least, masked, plan)) {
    if constexpr (std::is_arithmetic_v<Out>) {
      const bool is_given = plan.fill != nullptr && plan.fill->given.has_value();
      if (is_given && !plan.fill->given.as<Out>()) {
        fail<std::invalid_argument>(".fill is ", *plan.fill->given.as<double>(),
                                    ", which the output's type cannot hold");
      }
      // A quotient by a count of 0 is NaN already.
      if (std::floating_point<Out> && divides_by_count(wanted) && least == 1 && !is_given)
        is_needed = false;
      if (is_needed) list_fills(plan);
    }
  }

  /// Returns false if there is nothing to fill with.
  bool fill(Out* row, const std::uint8_t* voids) const {
    copy_marked(fills_.data(), row, sizeof(Out), voids, static_cast<std::size_t>(fills_.size()));
    return fills_.size() > 0;
  }

 private:
  static std::optional<Out> fill_for(const fill_rule* rule, index_t channel) {
    if (rule != nullptr && rule->given.has_value()) return rule->given.as<Out>();
    if (std::floating_point<Out>) return std::numeric_limits<Out>::quiet_NaN();
    if (rule == nullptr || rule->no_data.size() == 0) return std::nullopt;
    return rule->no_data[channel].as<Out>();
  }

  GRIDALG_COLD void list_fills(const window_plan& plan) {
    buffer<Out> fills(plan.row_length());
    const index_t channels = plan.pixel_channels();
    for (index_t channel = 0; channel < channels; ++channel) {
      const std::optional<Out> value = fill_for(plan.fill, channel);
      if (!value) return;
      for (index_t i = channel; i < fills.size(); i += channels) fills[i] = *value;
    }
    fills_ = std::move(fills);
  }

  buffer<Out> fills_;  // for each lane
};

}  // namespace gridalg::detail::windows
