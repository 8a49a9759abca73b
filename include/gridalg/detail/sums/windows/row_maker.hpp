// The output of a window call as a supply of rows, whichever engine lies behind it.
#pragma once

#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/detail/sums/windows/write_row.hpp>
#include <memory>
#include <optional>
#include <stdexcept>

namespace gridalg::detail::windows {

/// Where a row of results goes.
template <class Out>
struct row_target {
  Out* to;
  bool streaming = false;  // whether to go round the cache
};

template <class... Outs>
class row_maker {
 public:
  row_maker() = default;
  row_maker(const row_maker&) = delete;
  row_maker& operator=(const row_maker&) = delete;
  virtual ~row_maker() = default;

  /// Writes the next row of each output.
  /// @throws std::overflow_error if a value does not fit its type.
  virtual void write(row_target<Outs>... targets) = 0;
};

template <class... Outs>
using row_supply = std::unique_ptr<row_maker<Outs...>>;

template <class Out>
[[noreturn]] GRIDALG_COLD void refuse(const misfit& bad, const char* what, const window_plan& plan,
                                      index_t row) {
  fail<std::overflow_error>(
      "the ", what, " of the window ", plan.window_at(row, bad.lane),
      plan.pixel_channels() == 1 ? std::string()
                                 : concat(" in channel ", plan.fold_of(bad.lane).second),
      " is ", bad.value, ", outside the output's range of ", +lowest<Out>, " to ", +highest<Out>);
}

/// Writes the row that an engine has just given.
template <class Engine, class Row, class Out>
std::optional<misfit> write_from(Engine& engine, const Row& values, index_t count,
                                 row_target<Out> target) {
  if constexpr (requires { engine.may_overflow(); }) {
    if (engine.may_overflow()) return windows::write_row(engine.mended(values), count, target.to);
  }
  if constexpr (requires { engine.first_without_value(); }) {
    if (const auto lane = engine.first_without_value()) return misfit{*lane, quiet_nan};
  }
  return windows::write_row(values, count, target.to, target.streaming);
}

/// An engine on its way down the output. `what` names one of its values in a message.
template <class Engine>
struct engine_run {
  Engine engine;
  window_plan plan;
  const char* what;
  index_t row = 0;

  template <class Cells>
  engine_run(const Cells& cells, const window_plan& given, const char* name)
      : engine(cells, given), plan(given), what(name) {}

  /// Returns the row that it has written.
  template <class Out>
  auto write(row_target<Out> target) {
    const auto values = engine.next();
    const std::optional<misfit> bad =
        windows::write_from(engine, values, plan.row_length(), target);
    if constexpr (std::integral<Out>) {
      if (bad) refuse<Out>(*bad, what, plan, row);
    }
    ++row;
    return values;
  }
};

template <class Out, class Engine>
class engine_rows final : public row_maker<Out> {
 public:
  template <class Cells>
  engine_rows(const Cells& cells, const window_plan& plan, const char* what)
      : run_(cells, plan, what) {}

  void write(row_target<Out> target) override { run_.write(target); }

 private:
  engine_run<Engine> run_;
};

template <class Out, class Engine, class Cells>
row_supply<Out> rows_from(const Cells& cells, const window_plan& plan, const char* what) {
  return row_supply<Out>(new engine_rows<Out, Engine>(cells, plan, what));
}

}  // namespace gridalg::detail::windows
