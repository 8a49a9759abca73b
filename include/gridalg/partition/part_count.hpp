// How many parts a partition is to have.
#pragma once

#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <stdexcept>

namespace gridalg {

/// In place of a number of parts: partitions into any number of them.
struct any_number_t {
  explicit any_number_t() = default;
};
inline constexpr any_number_t any_number{};

/// A number of parts, or any_number.
class part_count {
 public:
  part_count(any_number_t /*tag*/) {}
  part_count(index_t parts) : parts_(parts) {
    if (parts < 0)
      detail::fail<std::invalid_argument>("the number of parts, ", parts, ", is negative");
  }

  [[nodiscard]] bool fixed() const { return parts_ >= 0; }
  /// Only if fixed.
  [[nodiscard]] index_t value() const { return parts_; }

 private:
  index_t parts_ = -1;
};

}  // namespace gridalg
