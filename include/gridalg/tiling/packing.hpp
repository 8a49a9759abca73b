// What max_packing returns, or throws when it has no proof.
#pragma once

#include <cstdint>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/placement.hpp>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace gridalg {

struct packing {
  std::vector<placement> placements{};
  std::int64_t value = 0;        ///< of the placements together
  std::int64_t upper_bound = 0;  ///< no packing is worth more
  bool optimal = false;          ///< whether the value is proven to be the most

  friend bool operator==(const packing&, const packing&) = default;
};

/// max_packing has a packing but no proof that it is the best, and no limit that accepts less is
/// set.
class unproven_packing : public limit_exceeded {
 public:
  unproven_packing(limit which, const std::string& message, packing best)
      : limit_exceeded(which, message), best_(new packing(std::move(best))) {}

  /// The best packing found, with its bound.
  [[nodiscard]] const packing& best() const noexcept { return *best_; }

 private:
  std::shared_ptr<const packing> best_;  // so that copying the exception cannot throw
};

}  // namespace gridalg
