// A strip's transfer matrix, and the count for any length by squaring it.
//
// All rows of a strip take the same moves. So the states between rows are the nodes of a graph, an
// edge counts the ways to get from one to another in a row, and the tilings of n rows are the walks
// of n edges from the empty state, node 0, back to it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/state_table.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace gridalg::detail::tiling::strip {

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
  GRIDALG_SHARED void drop_dead_ends(budget& work) {
    constexpr std::size_t none = highest<std::size_t>;
    metered_vector<std::size_t> first_into(size, none, work);  // the edges into each node, linked
    metered_vector<std::size_t> next_into(edges.size(), work);
    for (std::size_t index = edges.size(); index-- > 0;) {
      work.pace();
      next_into[index] = std::exchange(first_into[edges[index].to], index);
    }
    metered_vector<std::size_t> new_number(size, none, work);
    metered_vector<std::size_t> alive(1, work);
    new_number[0] = 0;
    for (std::size_t next = 0; next < alive.size(); ++next) {
      for (std::size_t index = first_into[alive[next]]; index != none; index = next_into[index]) {
        work.pace();
        const std::size_t from = edges[index].from;
        if (new_number[from] != none) continue;
        new_number[from] = alive.size();
        alive.push_back(from);
      }
    }
    edges.erase_if([&](edge& each) {
      work.pace();
      each.from = new_number[each.from];
      each.to = new_number[each.to];
      return each.to == none;
    });
    size = alive.size();
  }
};

/// Sweeps one row from each state that can be reached. None if there are over `most_states`.
template <class Work, class Counting>
GRIDALG_SHARED std::optional<transfer_matrix<Work>> find_transfer_matrix(const problem& start,
                                                                         Counting& counts,
                                                                         std::size_t most_states) {
  constexpr std::uint64_t steps_per_lookup = 8;
  constexpr std::size_t most_within_a_row = 4;  // for each state between rows
  sweep::tiling_sweep row(start, counts);
  const std::size_t words = row.words();
  metered_vector<word> masks(words, start.work);  // of the nodes, end to end
  state_table nodes(start.work);
  nodes.insert({0, masks.data(), words});
  transfer_matrix<Work> matrix{.edges{start.work}};
  for (; matrix.size < nodes.size(); ++matrix.size) {
    if (nodes.size() > most_states) return std::nullopt;
    row.start_from({&masks[matrix.size * words], words});
    if (!row.take_row(0, most_states * most_within_a_row)) return std::nullopt;
    const auto reached = row.states();
    for (std::size_t i = 0; i < reached.size; ++i) {
      start.work.spend(steps_per_lookup + words);
      const auto [node, is_new] = nodes.insert({0, reached.mask(i), words});
      if (is_new) masks.append({reached.mask(i), words});
      matrix.edges.push_back({matrix.size, node, counts.template number<Work>(reached.weight(i))});
    }
  }
  matrix.drop_dead_ends(start.work);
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
      if constexpr (!std::is_trivially_copyable_v<Work>) work.watch_clock();  // it may be huge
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
  if (size > work.bytes_left() / size) {
    work.out_of_memory(static_cast<double>(size) * static_cast<double>(size) * sizeof(Work));
  }
  dense_rows<Work> power(size * size, work);
  for (const auto& [from, to, ways] : matrix.edges) {
    work.pace();
    power[from * size + to] = ways;
  }
  dense_rows<Work> walks(size, work);
  walks[0] = Work(1);
  const auto squarings = static_cast<double>(std::bit_width(static_cast<std::uint64_t>(length)));
  for (int done = 0; length > 0; length /= 2, ++done) {
    work.status.fraction = done / squarings;
    if (length % 2 != 0) walks = strip::multiply(walks, power, size, work);
    if (length > 1) power = strip::multiply(power, power, size, work);
  }
  return walks[0].value_or(Work(0));
}

}  // namespace gridalg::detail::tiling::strip
