// Runs the engines of a window call down the grid, a band of rows to each thread.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/simd/stream.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/output.hpp>
#include <gridalg/detail/sums/windows/row_maker.hpp>
#include <gridalg/detail/sums/windows/strips.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

/// One output, as one strip of one band writes it.
template <class Out>
class strip_writer {
 public:
  strip_writer(window_output<Out>& output, const window_plan& strip)
      : output_(output), strip_(strip) {}

  ~strip_writer() {
    if (output_.streaming()) simd::end_streaming();
  }

  /// Where to write the row from this cell on, before calling close().
  row_target<Out> open(const band& part, cell first) {
    Out* const to = strip_.folds > 1 ? nullptr : output_.place(part, first);
    in_scratch_ = to == nullptr;
    if (!in_scratch_) return {to, output_.streaming()};
    if (scratch_.size() == 0) scratch_ = buffer<Out>(strip_.row_length());
    return {scratch_.data()};
  }

  void close(cell first) {
    if (in_scratch_) output_.put(first, strip_, scratch_.data());
  }

 private:
  window_output<Out>& output_;
  const window_plan& strip_;
  bool in_scratch_ = false;
  buffer<Out> scratch_;
};

template <class T, class... Outs>
using row_starter = row_supply<Outs...> (*)(const window_cells<T>&, const window_plan&);

template <class T, class... Outs>
GRIDALG_SHARED void fill_strip(const strip<T>& piece, row_maker<Outs...>& rows,
                               strip_writer<Outs>&&... writers) {
  for (index_t row = 0; row < piece.plan.rows.count; ++row) {
    const cell first{piece.first.row + row, piece.first.col};
    rows.write(writers.open(piece.part, first)...);
    (writers.close(first), ...);
  }
}

template <class T, class... Outs>
void fill_outputs(const window_cells<T>& cells, const window_plan& plan,
                  std::type_identity_t<row_starter<T, Outs...>> start,
                  window_output<Outs>&... outputs) {
  if (is_empty(plan.size())) return;
  windows::for_each_strip(cells, plan, (outputs.lags() || ...), [&](const strip<T>& piece) {
    windows::fill_strip(piece, *start(piece.cells, piece.plan),
                        strip_writer<Outs>(outputs, piece.plan)...);
  });
  (outputs.finish(), ...);
}

}  // namespace gridalg::detail::windows
