// Steers the skyline walk to partitions whose sums all lie in a window.
#pragma once

#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/best/sum_windows.hpp>
#include <gridalg/detail/partition/common/exact_loads.hpp>
#include <gridalg/detail/partition/common/state_table.hpp>
#include <gridalg/detail/partition/enumerate/skyline_walk.hpp>
#include <span>

namespace gridalg::detail::cutting {

/// Offers a part only if its sum is in the window and leaves a sum that the other parts can have.
template <class Sum>
class window_guide : public open_guide {
 public:
  window_guide(const exact_loads<Sum>& loads, const rect& whole, index_t parts, budget& work)
      : loads_(loads),
        parts_(parts),
        windows_(work),
        rest_(static_cast<std::size_t>(parts), loads.sum(whole), work) {}

  /// During a walk the window may only shrink.
  void set_window(const sum_window<Sum>& window) { windows_.assign(window, parts_, loads_.reach); }

  void narrow(part_choices& choices, std::size_t index) const {
    if (!loads_.monotone) return;
    auto& [corner, rows, cols] = choices;
    const sum_window<Sum> window = window_at(index);
    const auto sum = [&, from = corner](index_t height, index_t width) {
      return loads_.sum({from.row, from.col, height, width});
    };
    const index_range widths = cols;
    const index_t height = rows.first;
    if (rows.first == rows.last) {
      cols = narrowed(cols, window, [&](index_t width) { return sum(height, width); });
    } else {
      rows.first = first_where(rows, [&](index_t h) { return sum(h, widths.last) >= window.low; });
      rows.last =
          first_where(rows, [&](index_t h) { return sum(h, widths.first) > window.high; }) - 1;
    }
  }

  bool admits(std::span<const rect> parts) {
    const std::size_t index = parts.size() - 1;
    const Sum sum = loads_.sum(parts.back());
    rest_[index + 1] = rest_[index] - sum;
    return window_at(index).holds(sum);
  }

 protected:
  [[nodiscard]] index_t parts_after(std::size_t placed) const {
    return parts_ - static_cast<index_t>(placed);
  }

  /// The sum of a part that was admitted, or of the last.
  [[nodiscard]] Sum sum_of_part(std::size_t index) const {
    return index + 1 < rest_.size() ? rest_[index] - rest_[index + 1] : rest_[index];
  }

 private:
  [[nodiscard]] sum_window<Sum> window_at(std::size_t index) const {
    return windows_.share(rest_[index], 1, parts_after(index + 1));
  }

  const exact_loads<Sum>& loads_;
  index_t parts_;
  group_windows<Sum> windows_;
  metered_vector<Sum> rest_;  // the sum of each part and of those after it
};

/// Finds any partition in a window, or proves that there is none. The first ends the walk, so a
/// skyline that is reached again has failed before.
template <class Sum>
class skyline_search : public window_guide<Sum> {
 public:
  skyline_search(const exact_loads<Sum>& loads, const part_rules& rules, index_t parts,
                 budget& work)
      : window_guide<Sum>(loads, rules.whole(), parts, work),
        walk_(rules, parts, work),
        failed_(work) {}

  /// If it returns true, `found` holds the parts.
  bool find(const sum_window<Sum>& window, metered_vector<rect>& found) {
    this->set_window(window);
    failed_.clear();
    found_ = &found;
    return !walk_.run(*this);
  }

  bool enter(std::span<const cell> skyline, std::size_t placed) {
    if (!worth_remembering(placed, this->parts_after(placed))) return true;
    failed_.clear_if_full();
    return failed_.insert(skyline, this->parts_after(placed)).second;
  }

  bool complete(std::span<const rect> parts) {
    found_->assign(parts);
    return false;
  }

 private:
  skyline_walk walk_;
  state_table<bool> failed_;
  metered_vector<rect>* found_ = nullptr;
};

}  // namespace gridalg::detail::cutting
