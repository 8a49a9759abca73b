// What best_partition makes best.
#pragma once

namespace gridalg {

enum class objective {
  max_product,   ///< of the parts' sums
  min_largest,   ///< of the parts' sums
  max_smallest,  ///< of the parts' sums
  min_spread,    ///< the largest sum minus the smallest
};

}  // namespace gridalg
