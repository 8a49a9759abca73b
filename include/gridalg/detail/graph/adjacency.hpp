// The lists of a graph, in compressed sparse row form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>

namespace gridalg::detail::graph {

/// The number of a vertex or an edge.
using id = std::uint32_t;
inline constexpr id none = highest<id>;

inline id to_id(std::uint64_t count) {
  if (count >= none) budget::out_of_reach("the problem has 2^32 or more cells to number");
  return static_cast<id>(count);
}

/// Borrowed ids. Each of the many loops over them would compile four functions of std::span's
/// iterator.
struct id_range {
  const id* first;
  const id* last;

  id_range(const id* begin, const id* end) : first(begin), last(end) {}
  id_range(const metered_vector<id>& all) : first(all.begin()), last(all.end()) {}

  [[nodiscard]] const id* begin() const { return first; }
  [[nodiscard]] const id* end() const { return last; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(last - first); }
  [[nodiscard]] id front() const { return *first; }
  [[nodiscard]] id back() const { return last[-1]; }
  id operator[](std::size_t index) const { return first[index]; }
};

/// Lists of ids, end to end.
struct adjacency {
  metered_vector<id> items;
  metered_vector<id> starts;  ///< of each list, and then the end of the last

  explicit adjacency(budget& work) : items(work), starts(work) {}

  [[nodiscard]] id size() const { return static_cast<id>(starts.size() - 1); }

  id_range operator[](id index) const {
    return {items.data() + starts[index], items.data() + starts[index + 1]};
  }

  /// Starts anew with no lists, and room for so many items and lists.
  GRIDALG_SHARED void restart(std::size_t room, std::size_t lists) {
    items.clear();
    items.reserve(to_id(room));
    starts.clear();
    starts.reserve(lists + 1);
    end_list();
  }

  /// The items that were pushed since the last call become a list.
  void end_list() { starts.push_back(static_cast<id>(items.size())); }

  /// Makes list j, of `count`, hold each i in order for which from[i] holds j.
  GRIDALG_SHARED void invert(const adjacency& from, std::size_t count) {
    budget& work = items.work();
    starts.clear();
    starts.resize(count + 1);
    items.resize(from.items.size());
    for (id index = 0; index < from.size(); ++index) {
      work.pace(from[index].size());
      for (const id item : from[index]) ++starts[item];
    }
    for (id total = 0; id & start : starts) start = total += start;
    for (id index = from.size(); index-- > 0;) {
      work.pace(from[index].size());
      for (const id item : from[index]) items[--starts[item]] = index;
    }
  }
};

}  // namespace gridalg::detail::graph
