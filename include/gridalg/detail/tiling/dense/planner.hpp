// The programs for half a row, which depend on its moves and on the layout, and not on any weight.
// Planning takes about the square root of the time of running them, and rows that are alike are
// planned once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/dense/layout.hpp>
#include <gridalg/detail/tiling/dense/program.hpp>
#include <gridalg/detail/tiling/dense/regroup.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/profile_sweep.hpp>
#include <gridalg/detail/tiling/sweep/tiling_moves.hpp>

namespace gridalg::detail::tiling::dense {

struct stage {
  metered_vector<word> moves;  ///< tells half rows apart
  layout before;
  layout after;
  metered_vector<program> programs;  ///< one for each group before
};

class planner {
 public:
  const problem& task;
  const sweep::tiling_moves& moves;
  const std::array<half_row, 2> halves{{{task, false}, {task, true}}};
  std::size_t parts_planned = 0;  ///< a measure of the work so far

  GRIDALG_SHARED planner(const problem& given, const sweep::tiling_moves& all, bool has_costs)
      : task(given),
        moves(all),
        recorder_(task, has_costs),
        sweep_(recorder_, task.work),
        regrouping_(task.work),
        signature_(task.work),
        fitting_(task.work),
        inputs_(task.work),
        spare_(task.work),
        kept_(task.work) {}

  /// It lasts until the next call. Null if the local parts are too many for a program.
  GRIDALG_SHARED const stage* stage_for(const layout& before, index_t row, std::size_t side) {
    describe(row * task.width() + halves[side].first_col, halves[side]);
    for (const stage& known : kept_) {
      if (same_bytes(known.moves, signature_) && known.before == before) return &known;
    }
    if (kept_.size() == most_kept || kept_bytes_ > task.work.bytes_left() / memory_share) {
      kept_.clear();
      kept_bytes_ = 0;
    }
    const std::size_t bytes_left = task.work.bytes_left();
    stage made{signature_, before, layout(task.work), task.work};
    if (!plan(made, row, side)) return nullptr;
    kept_bytes_ += bytes_left - (std::min)(bytes_left, task.work.bytes_left());
    return &kept_.push_back(std::move(made));
  }

 private:
  static constexpr std::size_t most_kept = 256;
  static constexpr std::size_t memory_share = 32;
  /// Far more than the square root of what any memory holds.
  static constexpr std::size_t most_local_parts = 1 << 19;

  void describe(index_t position, const half_row& half) {
    const word cells = leading_bits(half.cells);
    signature_.clear();
    signature_.push_back(static_cast<word>(half.first_col));
    signature_.push_back(task.free().ahead(position) & cells);
    for (const oriented_piece& lying : task.orientations)
      signature_.push_back(task.fits_ahead(lying, position) & cells);
    if (recorder_.has_costs() && task.has_value_at())
      signature_.push_back(static_cast<word>(position));
    task.work.spend(signature_.size() + kept_.size());
  }

  bool plan(stage& made, index_t row, std::size_t side) {
    const half_row& half = halves[side];
    for (index_t i = 0; i < half.cells; ++i) {
      if (i == std::ssize(fitting_)) fitting_.push_back(sweep::move_list(task.work));
      moves.list_at(task, {row, half.first_col + i}, fitting_.data()[i]);
    }
    regrouping_.start();
    std::size_t room = most_local_parts;
    for (const layout::group& group : made.before.groups) {
      start_from(&made.before.local_parts[group.first_local], group.depth * tile_side);
      for (index_t i = 0; i < half.cells; ++i) {
        sweep_.advance(fitting_.data()[i]);
        if (sweep_.states().size > room || recorder_.values() + room > recorder::most_values)
          return false;
      }
      room -= sweep_.states().size;
      recorder_.compile(sweep_.states(), made.programs.push_back(program(task.work)));
      regrouping_.add(made.programs.size() - 1, sweep_.states(), halves[1 - side].far_bits);
    }
    parts_planned += most_local_parts - room;
    regrouping_.finish(made.before, half.cells, made.programs.data(), made.after);
    return true;
  }

  void start_from(const word* local_parts, std::size_t count) {
    recorder_.start(count);
    inputs_.clear();
    for (std::uint32_t i = 0; i < count; ++i) {
      if (local_parts[i] != padding) inputs_.push_back({local_parts[i], i + 1, 0});
    }
    sort_by_key(inputs_, spare_);
    sweep_.restart(1, task.reach());
    for (const keyed& input : inputs_) sweep_.add_state(&input.key, input.first);
  }

  recorder recorder_;
  sweep::profile_sweep<recorder, 1> sweep_;
  regrouping regrouping_;
  metered_vector<word> signature_;
  metered_vector<sweep::move_list> fitting_;  // at each cell of the half row
  metered_vector<keyed> inputs_;
  metered_vector<keyed> spare_;
  metered_vector<stage> kept_;
  std::size_t kept_bytes_ = 0;
};

}  // namespace gridalg::detail::tiling::dense
