// A strip's transfer matrix, and the count for any length by squaring it.
//
// All rows of a strip take the same moves. So the states between rows are the nodes of a graph, an
// edge counts the ways to get from one to another in a row, and the tilings of n rows are the walks
// of n edges from the empty state, node 0, back to it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/puzzle.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <gridalg/grid/geometry.hpp>
#include <map>
#include <optional>
#include <type_traits>
#include <utility>

namespace gridalg::detail {

template <class Work>
struct transfer_matrix {
  struct edge {
    std::size_t from;
    std::size_t to;
    Work ways;
  };

  std::size_t size = 0;
  metered_vector<edge> edges;

  /// Keeps the nodes that lead back to node 0.
  void drop_dead_ends(budget& work) {
    constexpr std::size_t dead = highest<std::size_t>;
    std::sort(edges.begin(), edges.end(), [](const edge& a, const edge& b) {
      return std::pair(a.to, a.from) < std::pair(b.to, b.from);
    });
    metered_vector<std::size_t> new_number(size, dead, work);
    metered_vector<std::size_t> alive(1, 0, work);
    new_number[0] = 0;
    for (std::size_t next = 0; next < alive.size(); ++next) {
      const std::size_t node = alive[next];
      auto into = std::partition_point(edges.begin(), edges.end(),
                                       [&](const edge& e) { return e.to < node; });
      for (; into != edges.end() && into->to == node; ++into) {
        if (new_number[into->from] != dead) continue;
        new_number[into->from] = alive.size();
        alive.push_back(into->from);
      }
    }
    edges.erase_if([&](const edge& e) { return new_number[e.to] == dead; });
    for (edge& e : edges) {
      e.from = new_number[e.from];
      e.to = new_number[e.to];
    }
    size = alive.size();
  }
};

/// Sweeps one row from each state that can be reached. None if there are over `most_states`.
template <class Work, class Mask, class Counting>
std::optional<transfer_matrix<Work>> find_transfer_matrix(const puzzle& strip, const Mask& zero,
                                                          Counting& counts,
                                                          std::size_t most_states) {
  budget& work = strip.work;
  tiling_sweep row(strip, zero, counts);
  std::map<Mask, std::size_t> numbers;
  metered_vector<const Mask*> masks(1, &numbers.try_emplace(zero, 0).first->first, work);
  transfer_matrix<Work> matrix{.edges = metered_vector<typename transfer_matrix<Work>::edge>(work)};
  for (; matrix.size < masks.size(); ++matrix.size) {
    if (masks.size() > most_states) return std::nullopt;
    row.start_from(*masks[matrix.size]);
    row.take_row(0);
    for (const auto& [mask, ways] : row.states()) {
      constexpr std::uint64_t steps_per_lookup = 32;
      work.spend(steps_per_lookup);
      const auto [found, is_new] = numbers.try_emplace(mask, masks.size());
      if (is_new) {
        work.reserve(mask.heap_bytes());
        masks.push_back(&found->first);
      }
      matrix.edges.push_back({matrix.size, found->second, counts.number(ways)});
    }
  }
  matrix.drop_dead_ends(work);
  return matrix;
}

/// Rows of `size` entries. Zeros are left empty, since not every number type can tell one.
template <class Work>
using dense_rows = metered_vector<std::optional<Work>>;

template <class Work>
dense_rows<Work> multiply(const dense_rows<Work>& left, const dense_rows<Work>& right,
                          std::size_t size, budget& work) {
  constexpr std::uint64_t steps_per_product = std::is_trivially_copyable_v<Work> ? 1 : 256;
  dense_rows<Work> product(left.size(), work);
  for (std::size_t entry = 0; entry < left.size(); ++entry) {
    if (!left[entry]) continue;
    work.spend(size * steps_per_product);
    const std::size_t inner = entry % size;
    for (std::size_t col = 0; col < size; ++col) {
      const std::optional<Work>& factor = right[inner * size + col];
      if (!factor) continue;
      Work term(*left[entry] * *factor);
      std::optional<Work>& sum = product[entry - inner + col];
      sum = sum ? Work(*sum + term) : std::move(term);
    }
  }
  return product;
}

/// Takes O(size^3 log length) products, in any number type.
template <class Work>
Work count_by_squaring(const transfer_matrix<Work>& matrix, index_t length, budget& work) {
  const std::size_t size = matrix.size;
  if (size > work.bytes_left() / size) work.out_of_memory(0);
  dense_rows<Work> power(size * size, work);
  for (const auto& [from, to, ways] : matrix.edges) power[from * size + to] = ways;
  dense_rows<Work> walks(size, work);
  walks[0] = Work(1);
  const auto squarings = static_cast<double>(std::bit_width(static_cast<std::uint64_t>(length)));
  for (int done = 0; length > 0; length /= 2, ++done) {
    work.status.fraction = done / squarings;
    if (length % 2 != 0) walks = detail::multiply(walks, power, size, work);
    if (length > 1) power = detail::multiply(power, power, size, work);
  }
  return walks[0].value_or(Work(0));
}

}  // namespace gridalg::detail
