// Finds the heaviest colour among some cells.
#pragma once

#include <cstddef>
#include <functional>
#include <gridalg/detail/pattern/cost_total.hpp>
#include <gridalg/detail/pattern/same_colour.hpp>
#include <optional>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

namespace gridalg::detail::patterns {

/// The weight of each colour, in the order first seen.
template <class Cell, class Cost>
class histogram {
 public:
  /// Adds every `step`th cell from `first` up to `end`.
  void add(const Cell* colours, const cost_cell<Cost>* weights, index_t first, index_t end,
           index_t step) {
    for (index_t i = first; i < end; i += step) {
      const std::size_t place = place_of(colours[i]);
      bins_[place].add(weights[i]);
    }
  }

  /// The heaviest colour, the first on a tie, and the weight of all the others.
  [[nodiscard]] std::pair<Cell, cost_total<Cost>> result() const {
    const auto kept = [&](std::size_t i) {
      return equals_nothing(colours_[i]) ? cost_total<Cost>{} : bins_[i].total();
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < bins_.size(); ++i) best = kept(i) > kept(best) ? i : best;
    cost_sum<Cost> lost;
    for (std::size_t i = 0; i < bins_.size(); ++i) {
      if (i != best || equals_nothing(colours_[i])) lost.add(bins_[i].total());
    }
    return {colours_[best], lost.total()};
  }

 private:
  static constexpr bool hashable = std::is_default_constructible_v<std::hash<Cell>>;
  /// Up to this many colours, a search beats a table.
  static constexpr std::size_t few = 8;

  /// As NaN does, which therefore keeps no cell as it is.
  static bool equals_nothing(const Cell& colour) { return !patterns::same_colour(colour, colour); }

  std::size_t place_of(const Cell& colour) {
    if constexpr (hashable) {
      if (colours_.size() > few) return look_up(colour);
    }
    return search(colour);
  }

  // No early exit, since a branch on the colour would be mispredicted.
  std::size_t search(const Cell& colour) {
    std::size_t place = colours_.size();
    for (std::size_t i = 0; i < colours_.size(); ++i)
      place = patterns::same_colour(colours_[i], colour) ? i : place;
    return place < colours_.size() ? place : append(colour);
  }

  std::size_t look_up(const Cell& colour) {
    if (equals_nothing(colour)) {  // one entry for all, which would otherwise crowd one bucket
      if (!nan_place_) nan_place_ = append(colour);
      return *nan_place_;
    }
    for (; seen_ < colours_.size(); ++seen_) places_.emplace(colours_[seen_], seen_);
    const auto known = places_.find(colour);
    return known != places_.end() ? known->second : append(colour);
  }

  std::size_t append(const Cell& colour) {
    colours_.push_back(colour);
    bins_.emplace_back();
    return colours_.size() - 1;
  }

  std::vector<Cell> colours_;
  std::vector<cost_sum<Cost>> bins_;
  std::conditional_t<hashable, std::unordered_map<Cell, std::size_t>, std::nullptr_t> places_{};
  std::size_t seen_ = 0;  // the colours that are in places_
  std::optional<std::size_t> nan_place_;
};

}  // namespace gridalg::detail::patterns
