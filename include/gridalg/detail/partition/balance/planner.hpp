// Finds a balance's parts, by the search or else as even blocks, and decides what a limit leaves.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/balance/balance_search.hpp>
#include <gridalg/detail/partition/balance/plain_blocks.hpp>
#include <gridalg/detail/partition/common/even_blocks.hpp>
#include <gridalg/detail/partition/common/refusals.hpp>
#include <gridalg/detail/partition/common/row_order.hpp>
#include <gridalg/partition/balance_options.hpp>
#include <vector>

namespace gridalg::detail::partition::balance {

/// Its parts are in units. Part i is for a worker of speeds[i]; with no speeds or equal ones, they
/// come in row order. No limit can stop their making once the search has ended.
class planner {
 public:
  const part_rules rules;
  const index_t parts;
  const cover covered;
  budget& work;
  balance_loads loads;
  bool has_loads = false;  ///< whether their table was finished

  template <class Options>
  GRIDALG_SHARED planner(shape size, index_t count, const Options& options, budget& allowed)
      : rules(size, options),
        parts(checked_parts(rules, count)),
        covered(options.cover),
        work(allowed) {
    if (covered == cover::all && !rules.may_hold(rules.whole(), parts))
      fail_to_meet("there is no", rules, parts);
    require_room_for_table(rules.units(), sizeof(weight), work);
    work.reserve(bytes_to_order(rules.units()));
  }

  /// Gives no parts if it finds none that meet the rules, and throws at a limit if it has none.
  GRIDALG_SHARED std::vector<rect> search(const double* speeds) {
    worker_pool pool(speeds, parts, work);
    const plain_blocks plain(loads, rules, parts);
    index_t bands = pool.equal() ? plain.unbeatable() : 0;
    std::vector<rect> found;
    if (bands == 0) {
      found = leaves_of(pool, [&](const region_rules& regions, const region& root, cut_tree& tree) {
        balance_search(loads, regions, pool, root, tree, work).run();
      });
      if (found.empty()) return found;
      if (pool.equal()) bands = plain.lighter_than(loads.heaviest(found));
    }
    if (bands > 0) {
      found.resize(static_cast<std::size_t>(parts));
      lay_bands(rules, {axis::rows, bands}, found.data(), parts);
    }
    finish(found, pool.equal());
    return found;
  }

  /// The parts of the tree that grow(rules, root, tree) leaves, if any, or has when a limit stops
  /// it.
  template <class Grow>
  std::vector<rect> leaves_of(const worker_pool& pool, Grow grow) {
    const region_rules regions(loads, rules, covered);
    const region root = regions.fitted({rules.whole(), pool.everyone()});
    if (!regions.allows(root, true)) return {};
    cut_tree tree(work);
    try {
      if (parts > 1) grow(regions, root, tree);
    } catch (const limit_exceeded&) {
      if (tree.empty() || !work.accepts_best_so_far()) throw;
    }
    if (parts > 1 && tree.empty()) return {};
    std::vector<rect> leaves(static_cast<std::size_t>(parts));
    write_leaves(regions, tree, {root, 0}, leaves.data());
    return leaves;
  }

  /// Whether blocks will do after this limit. A table that does not fit is no matter of time.
  [[nodiscard]] bool accepts_blocks_after(const limit_exceeded& stop) const {
    return work.accepts_best_so_far() && (has_loads || stop.which() != limit::memory);
  }

  /// Gives no parts if they do not meet the rules.
  GRIDALG_SHARED std::vector<rect> blocks() {
    work.reserve(static_cast<std::size_t>(parts), sizeof(rect));  // for the sort
    std::vector<rect> found(static_cast<std::size_t>(parts));
    if (!even_blocks(rules, found.data(), parts)) return {};
    finish(found, true);
    return found;
  }

  [[noreturn]] void fail_to_find() const {
    if (covered == cover::all) fail_to_meet("there is no guillotine", rules, parts);
    fail_to_meet("found no", rules, parts,
                 "; none covers the whole grid, but one may cover its load");
  }

  /// Shrinks parts to their load if they may, and puts those of a tree or of bands in row order.
  GRIDALG_SHARED void finish(std::vector<rect>& found, bool by_rows) const {
    if (covered == cover::nonzero && has_loads) {
      const region_rules regions(loads, rules, covered);
      for (rect& part : found) part = regions.trimmed(part, 1);
    }
    const auto is_higher = [](const rect& a, const rect& b) { return a.row < b.row; };
    if (by_rows && !std::is_sorted(found.begin(), found.end(), is_higher))
      found = in_row_order(found.data(), found.size(), rules.units());
  }

 private:
  // It recurses only into the side with fewer workers, so it never goes deep.
  GRIDALG_SHARED static void write_leaves(const region_rules& regions, const cut_tree& tree,
                                          branch at, rect* leaves) {
    while (at.whole.workers.size > 1) {
      const region_cut& cut = tree[at.node].cut;
      const bool second_is_smaller = 2 * cut.before > at.whole.workers.size;
      write_leaves(regions, tree, at.side(regions, cut, second_is_smaller), leaves);
      at = at.side(regions, cut, !second_is_smaller);
    }
    leaves[at.whole.workers.first] = at.whole.area;
  }
};

}  // namespace gridalg::detail::partition::balance
