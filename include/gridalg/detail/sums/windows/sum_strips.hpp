// Walks over all of a plan's window sums in their exact types, for calls that keep only some.
#pragma once

#include <gridalg/detail/sums/windows/float_windows.hpp>
#include <gridalg/detail/sums/windows/running_sums.hpp>
#include <gridalg/detail/sums/windows/sum_types.hpp>
#include <gridalg/detail/threads.hpp>

namespace gridalg::detail::windows {

/// Calls visit(engine, strip, band, first column) for each strip of each band, on the band's
/// thread. The engine's next() gives the strip's rows of sums. The plan's output must not be empty.
template <class T, class Visit>
void for_each_sum_engine(const window_cells<T>& cells, const window_plan& plan,
                         const Visit& visit) {
  plan.for_each_strip<T>([&](const window_plan& strip, band part, index_t col) {
    if constexpr (float_cell<T>) {
      float_windows<T, statistic::sum> engine(cells, strip);
      visit(engine, strip, part, col);
    } else {
      windows::with_sum_type(cells, strip, [&]<class Sum>() {
        running_sums<T, Sum> engine(cells.terms, strip);
        visit(engine, strip, part, col);
      });
    }
  });
}

}  // namespace gridalg::detail::windows
