// The options of the tables.
#pragma once

namespace gridalg {

/// The options of every table.
struct table_options {
  /// How many threads may build the table. It is the same for any number.
  int threads = 1;
};

}  // namespace gridalg
