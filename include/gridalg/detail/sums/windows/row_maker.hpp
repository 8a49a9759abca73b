// The output of a window call as a supply of rows, whichever engine lies behind it.
#pragma once

#include <gridalg/detail/sums/windows/narrow.hpp>
#include <gridalg/detail/sums/windows/plan.hpp>
#include <memory>
#include <stdexcept>
#include <utility>

namespace gridalg::detail::windows {

template <class Out>
class row_maker {
 public:
  row_maker() = default;
  row_maker(const row_maker&) = delete;
  row_maker& operator=(const row_maker&) = delete;
  virtual ~row_maker() = default;

  /// Writes the next row; if `streaming`, by simd::stream.
  /// @throws std::overflow_error if a value does not fit Out.
  virtual void write(Out* to, bool streaming) = 0;
};

template <class Out>
using row_supply = std::unique_ptr<row_maker<Out>>;

/// Takes its rows from the next() of an Engine. `what` names one of its values in a message.
template <class Out, class Engine>
class narrowed_rows final : public row_maker<Out> {
 public:
  template <class Cells>
  narrowed_rows(const Cells& cells, const window_plan& plan, const char* what)
      : engine_(cells, plan), plan_(plan), what_(what) {}

  void write(Out* to, bool streaming) override {
    const auto* const values = engine_.next();
    const cell misfit{row_++, windows::narrow_row(values, plan_.cols.count, to, streaming)};
    if constexpr (std::integral<Out> && requires { static_cast<double>(*values); }) {
      if (misfit.col == plan_.cols.count) return;
      fail<std::overflow_error>("the ", what_, " of the window ", plan_.window_at(misfit), " is ",
                                static_cast<double>(values[misfit.col]),
                                ", outside the output's range of ", +lowest<Out>, " to ",
                                +highest<Out>);
    }
  }

 private:
  Engine engine_;
  window_plan plan_;
  const char* what_;
  index_t row_ = 0;
};

template <class Out, class Engine, class Cells>
row_supply<Out> rows_from(const Cells& cells, const window_plan& plan, const char* what) {
  return row_supply<Out>(new narrowed_rows<Out, Engine>(cells, plan, what));
}

}  // namespace gridalg::detail::windows
