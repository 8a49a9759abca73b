// The output of a window call as a supply of rows, whichever engine lies behind it.
#pragma once

#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/detail/sums/windows/voids.hpp>
#include <gridalg/detail/sums/windows/write_row.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <type_traits>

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
[[noreturn]] GRIDALG_COLD void refuse(const misfit& bad, statistic wanted, const window_plan& plan,
                                      index_t row) {
  fail<std::overflow_error>(
      "the ", name_of(wanted), " of the window ", plan.window_at(row, bad.lane),
      plan.pixel_channels() == 1 ? std::string()
                                 : concat(" in channel ", plan.fold_of(bad.lane).second),
      " is ", bad.value, ", outside the output's range of ", +lowest<Out>, " to ", +highest<Out>);
}

/// Writes the row that an engine has just given.
template <class Engine, class Row, class Out>
std::optional<misfit> write_from(Engine& engine, const Row& values, index_t count,
                                 row_target<Out> target, const std::uint8_t* voids) {
  if constexpr (requires { engine.may_overflow(); }) {
    if (engine.may_overflow())
      return windows::write_row(engine.mended(values), count, target.to, false, voids);
  }
  return windows::write_row(values, count, target.to, target.streaming && voids == nullptr, voids);
}

/// An engine on its way down the output.
template <class Out, class Engine>
class engine_run {
  static constexpr bool has_counts = requires(Engine& given) { given.counts(); };

 public:
  Engine engine;
  window_plan plan;

  template <class T>
  GRIDALG_SHARED engine_run(const window_cells<T>& cells, const window_plan& given,
                            statistic wanted)
      : engine(cells, given),
        plan(given),
        wanted_(wanted),
        filler_(wanted, cells.absent.has_value(), plan) {
    if constexpr (!has_counts) {
      if (filler_.is_needed) finder_.reset(new void_finder<>(cells.absent, plan));
    }
  }

  /// Returns the row that it has written.
  auto write(row_target<Out> target) {
    const auto values = engine.next();
    ++row_;
    bool may_lack = filler_.is_needed;
    if constexpr (requires { values.has_blanks(0); }) {
      may_lack = may_lack && (filler_.least > 1 || values.has_blanks(plan.row_length()));
      if (finder_ && !may_lack) finder_->pass_row();
    }
    const std::uint8_t* const marks = may_lack ? voids(filler_.least) : nullptr;
    const std::optional<misfit> bad =
        windows::write_from(engine, values, plan.row_length(), target, marks);
    if constexpr (std::integral<Out>) {
      if (bad) refuse<Out>(*bad, wanted_, plan, row_);
    }
    if (marks != nullptr && !filler_.fill(target.to, marks))
      refuse_void(wanted_, plan, row_, marks);
    return values;
  }

  /// Those of the last row; see cell_counts. `least` must be no more than that of its statistic.
  const std::uint8_t* voids(index_t least) {
    if constexpr (has_counts) {
      return engine.counts().voids(least);
    } else {
      return finder_ ? finder_->voids(row_, least) : nullptr;
    }
  }

 private:
  statistic wanted_;
  void_filler<Out> filler_;
  std::unique_ptr<std::conditional_t<has_counts, bool, void_finder<>>> finder_;
  index_t row_ = -1;
};

template <class Out, class Engine>
class engine_rows final : public row_maker<Out> {
 public:
  template <class T>
  engine_rows(const window_cells<T>& cells, const window_plan& plan, statistic wanted)
      : run_(cells, plan, wanted) {}

  void write(row_target<Out> target) override { run_.write(target); }

 private:
  engine_run<Out, Engine> run_;
};

template <class Out, class Engine, class T>
row_supply<Out> rows_from(const window_cells<T>& cells, const window_plan& plan, statistic wanted) {
  return row_supply<Out>(new engine_rows<Out, Engine>(cells, plan, wanted));
}

}  // namespace gridalg::detail::windows
