// What the calls that must return a partition throw when they have none.
#pragma once

#include <gridalg/detail/error.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <gridalg/errors.hpp>
#include <stdexcept>
#include <string>

namespace gridalg::detail::partition {

/// `lack` says what is known, such as "there is no" or "found no". Only options that bind are
/// named.
[[noreturn]] GRIDALG_COLD inline void fail_to_meet(const char* lack, const part_rules& rules,
                                                   index_t parts, const char* advice = "") {
  std::string options;
  const auto name = [&](bool binds, const char* option) {
    if (binds) options += concat(options.empty() ? " ." : " and .", option);
  };
  name(rules.limits_size(), "min_size");
  name(rules.caps_size(), "max_size");
  name(rules.limits_aspect(), "max_aspect");
  name(rules.aligns(), "align");
  fail<no_solution>(lack, " partition of the ", rules.cells(), " grid into ", parts,
                    parts == 1 ? " part that meets" : " parts that meets", options, advice);
}

/// Refuses a number of parts that plainly no partition has.
GRIDALG_SHARED inline index_t checked_parts(const part_rules& rules, index_t parts) {
  const shape size = rules.cells();
  if (parts < 1)
    fail<std::invalid_argument>("the ", size, " grid cannot be cut into ", parts, " parts");
  if (parts > size.rows * size.cols)
    fail<no_solution>("the ", size, " grid cannot be cut into ", parts, " parts");
  if (parts > rules.capacity(rules.whole())) fail_to_meet("there is no", rules, parts);
  return parts;
}

}  // namespace gridalg::detail::partition
