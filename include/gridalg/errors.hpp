// The exception that partitions and tilings share. Those of limits are in limits.hpp.
#pragma once

#include <stdexcept>

namespace gridalg {

/// The arguments make sense, but nothing meets them.
class no_solution : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace gridalg
