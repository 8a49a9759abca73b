// The options of the tables.
#pragma once

#include <gridalg/sums/optional_number.hpp>

namespace gridalg {

/// The options of every table.
struct table_options {
  /// How many threads may build the table. It is the same for any number.
  int threads = 1;
  /// Cells with this value, which may be NaN, add nothing and do not count. A number that no cell
  /// can equal marks none.
  optional_number no_data{};
};

}  // namespace gridalg
