// What the partition calls are asked, and what they answer.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <gridalg/limits.hpp>
#include <limits>
#include <stdexcept>
#include <vector>

namespace gridalg {

enum class cuts {
  any,         ///< every partition, with the pinwheels that first appear at five parts
  guillotine,  ///< those made by cutting right across the grid, then across a piece, and so on
};

enum class objective {
  max_product,   ///< of the parts' sums
  min_largest,   ///< of the parts' sums
  max_smallest,  ///< of the parts' sums
  min_spread,    ///< the largest sum minus the smallest
};

enum class cover {
  all,      ///< every cell lies in a part
  nonzero,  ///< cells without load may be left out
};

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

struct partition_options {
  gridalg::cuts cuts = cuts::any;
  /// Each part holds this shape.
  shape min_size{1, 1};
  /// A part's longer side over its shorter is at most this.
  double max_aspect = std::numeric_limits<double>::infinity();
  /// Interior cuts lie on multiples of this; the grid's far edges need not.
  shape align{1, 1};
  gridalg::limits limits{};
};

/// The first three are as in partition_options.
struct balance_options {
  shape min_size{1, 1};
  double max_aspect = std::numeric_limits<double>::infinity();
  shape align{1, 1};
  gridalg::cover cover = cover::all;
  gridalg::limits limits{};
};

template <class Sum>
struct partition_result {
  std::vector<rect> parts;  ///< in row order of their top-left corners
  std::vector<Sum> sums;    ///< of each part's cells
};

/// A part's load is its sum, or for balance_weighted its sum over its worker's speed.
template <class Sum, class Load = Sum>
struct balance_result {
  std::vector<rect> parts;
  std::vector<Sum> sums;
  Load max_load{};
  Load lower_bound{};  ///< no partition that meets the options has a smaller max_load
};

}  // namespace gridalg
