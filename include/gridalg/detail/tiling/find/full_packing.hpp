// A tiling as a packing whose pieces are worth their areas, and which must be worth the board's.
//
// Packing's linear relaxation then proves that there is none if not even fractions of pieces can
// cover the board. Otherwise its duals steer a beam, which so knows from the first cell which
// pieces to use up and which to keep.
#pragma once

#include <cstdint>
#include <gridalg/detail/packing/packer.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/search_outcome.hpp>
#include <gridalg/errors.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <vector>

namespace gridalg::detail::tiling::find {

class full_packing {
 public:
  explicit full_packing(const problem& task) : task_(task) {}

  /// It pauses only between packing's rounds.
  search::search_outcome resume(std::uint64_t pause_at) {
    using enum search::search_outcome;
    try {
      if (!packer_) packer_.emplace(task_, packing::aim::every_cell);
      packer_->resume(pause_at);
    } catch (const no_solution&) {
      return exhausted;
    }
    return packer_->meets_aim() ? found : packer_->is_settled() ? exhausted : paused;
  }

  [[nodiscard]] std::vector<placement> tiling() const { return packer_->placements(); }

 private:
  const problem& task_;
  std::optional<packing::packer> packer_;
};

}  // namespace gridalg::detail::tiling::find
