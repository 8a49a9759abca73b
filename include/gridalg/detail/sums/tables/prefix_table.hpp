// The table that gives the sums of a kind of term in constant time.
#pragma once

#include <gridalg/detail/sums/tables/float_table.hpp>
#include <gridalg/detail/sums/tables/integer_table.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>

namespace gridalg::detail::tables {

template <class Term>
using prefix_table = by_kind<Term, integer_table<Term>, float_table<Term>, summed_area_table<Term>>;

}  // namespace gridalg::detail::tables
