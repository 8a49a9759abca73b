// Chooses the engine for a statistic, a cell type and an output type.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/sums/windows/exact_variances.hpp>
#include <gridalg/detail/sums/windows/float_moments.hpp>
#include <gridalg/detail/sums/windows/float_windows.hpp>
#include <gridalg/detail/sums/windows/fraction.hpp>
#include <gridalg/detail/sums/windows/means.hpp>
#include <gridalg/detail/sums/windows/row_maker.hpp>
#include <gridalg/detail/sums/windows/running_sums.hpp>
#include <gridalg/detail/sums/windows/sum_types.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

template <class Out, class T>
row_supply<Out> sum_rows(const window_cells<T>& cells, const window_plan& plan) {
  if constexpr (float_cell<T>) {
    return rows_from<Out, float_windows<T, statistic::sum, double>>(cells, plan, statistic::sum);
  } else {
    return windows::with_sum_type(cells, plan, [&]<class Sum>() {
      return windows::rows_from<Out, running_sums<T, Sum>>(cells, plan, statistic::sum);
    });
  }
}

template <class Out, class T, class Sum>
row_supply<Out> exact_mean_rows(const window_cells<T>& cells, const window_plan& plan) {
  const auto as = [&]<class Lanes, class Mean>() {
    return windows::rows_from<Out, exact_means<T, Lanes, Mean>>(cells, plan, statistic::mean);
  };
  if constexpr (std::same_as<Sum, int128>) {
    return as.template operator()<Sum, fraction<int128, 1>>();
  } else if constexpr (!integer_cell<Sum> || sizeof(Sum) == 8) {
    return as.template operator()<Sum, double>();
  } else if constexpr (!std::integral<Out>) {
    return as
        .template operator()<Sum, std::conditional_t<std::same_as<Out, float>, float, double>>();
  } else {
    if constexpr (sizeof(Sum) == 2) {
      if (counts_are_equal(cells.absent.has_value(), plan) &&
          plan.most_cells() <= most_short_cells) {
        return rows_from<Out, short_means<T, Sum>>(cells, plan, statistic::mean);
      }
    }
    return as.template operator()<std::int32_t, T>();
  }
}

template <class Out, class T>
row_supply<Out> mean_rows(const window_cells<T>& cells, const window_plan& plan) {
  if constexpr (float_cell<T>) {
    return rows_from<Out, float_windows<T, statistic::mean, Out>>(cells, plan, statistic::mean);
  } else {
    const auto in = [&]<class Sum>() { return windows::exact_mean_rows<Out, T, Sum>(cells, plan); };
    return windows::with_sum_type(cells, plan, in, exact_in_double / (excess_precision ? 2 : 1));
  }
}

template <class Out, bool Paired, class T, class Use>
auto with_exact_variances(const window_cells<T>& cells, const window_plan& plan, const Use& use) {
  const auto in = [&]<class Sum, class Square>(Sum /*tag*/, Square /*tag*/) {
    return use.template operator()<exact_variances<T, Sum, Square, Out, Paired>>();
  };
  if constexpr (sizeof(T) == 1) {
    if (counts_are_equal(cells.absent.has_value(), plan) && plan.most_cells() < most_short_cells &&
        !plan.has_repeats()) {
      return in(short_sum_of<T>{}, std::int32_t{});
    }
    if (lanes_hold<2>(cells, plan, highest<std::int32_t>))
      return in(std::int32_t{}, std::int32_t{});
  }
  // Short sums give the same bits as wide ones, so the cells around a window change nothing.
  const bool long_sums =
      sizeof(T) <= 2 &&
      (!std::integral<Out> || (!excess_precision && plan.most_cells() <= most_rounded_cells));
  if (long_sums ? lanes_hold<2>(cells, plan, exact_in_double)
                : lanes_hold(cells, plan, short_sum)) {
    if (sizeof(T) > 2 || lanes_hold(cells, plan, highest<std::int32_t>))
      return in(std::int32_t{}, double{});
    if constexpr (sizeof(T) == 2) return in(double{}, double{});
  }
  if constexpr (sizeof(T) == 4) {
    if (plan.most_cells() <= highest<std::int32_t>) return in(int128{}, int128{});
  }
  return in(wide_int<4>{}, wide_int<4>{});
}

/// Returns use<Engine>() for the engine that gives the variances, or if Paired the covariances.
template <class Out, bool Paired = false, class T, class Use>
auto with_variances(const window_cells<T>& cells, const window_plan& plan, const Use& use) {
  if constexpr (float_cell<T>) {
    const auto in = [&]<class Kind>(Kind /*tag*/) {
      return use.template operator()<float_windows<T, statistic::variance, Out, Kind>>();
    };
    const bool all_count = counts_are_equal(cells.absent.has_value(), plan) && !plan.has_repeats();
    if constexpr (Paired) {
      return all_count ? in(shifted_products<false>{}) : in(shifted_products<true>{});
    } else if constexpr (std::same_as<T, double>) {
      return all_count ? in(shifted_moments<false>{}) : in(shifted_moments<true>{});
    } else {
      return all_count && central_moments::are_exact(plan) ? in(central_moments{})
                                                           : in(shifted_moments<true>{});
    }
  } else {
    return windows::with_exact_variances<Out, Paired>(cells, plan, use);
  }
}

template <class Out, statistic Wanted, class T>
row_supply<Out> variance_rows(const window_cells<T>& cells, const window_plan& plan) {
  constexpr bool paired = Wanted == statistic::covariance;
  return windows::with_variances<Out, paired>(cells, plan, [&]<class Engine>() {
    return windows::rows_from<Out, Engine>(cells, plan, Wanted);
  });
}

template <class Count>
class count_engine {
 public:
  template <class T>
  count_engine(const window_cells<T>& cells, const window_plan& plan)
      : counts_(cells.absent, plan) {}

  count_row<Count> next() { return counts_.next(); }
  cell_counts<Count>& counts() { return counts_; }

 private:
  cell_counts<Count> counts_;
};

template <class Out, class T>
row_supply<Out> count_rows(const window_cells<T>& cells, const window_plan& plan) {
  return has_short_counts(plan)
             ? rows_from<Out, count_engine<std::int32_t>>(cells, plan, statistic::count)
             : rows_from<Out, count_engine<std::int64_t>>(cells, plan, statistic::count);
}

/// The means come from the sums that the engine of the variances keeps, if it keeps them.
template <class Mean, class Variance, class Engine>
class engine_moments final : public row_maker<Mean, Variance> {
  static constexpr bool shares_sums = std::floating_point<Mean> && requires(Engine& engine) {
    engine.template means_of<Mean>(engine.next());
  };

 public:
  template <class T>
  engine_moments(const window_cells<T>& cells, const window_plan& plan)
      : variances_(cells, plan, statistic::variance),
        filler_(statistic::mean, cells.absent.has_value(), plan) {
    if constexpr (!shares_sums) means_ = windows::mean_rows<Mean>(cells, plan);
  }

  void write(row_target<Mean> means, row_target<Variance> variances) override {
    if constexpr (shares_sums) {
      windows::write_row(variances_.engine.template means_of<Mean>(variances_.write(variances)),
                         variances_.plan.row_length(), means.to,
                         means.streaming && !filler_.is_needed);
      if (const std::uint8_t* const voids =
              filler_.is_needed ? variances_.voids(filler_.least) : nullptr)
        filler_.fill(means.to, voids);
    } else {
      means_->write(means);
      variances_.write(variances);
    }
  }

 private:
  engine_run<Variance, Engine> variances_;
  void_filler<Mean> filler_;
  row_supply<Mean> means_;
};

template <class Mean, class Variance, class T>
row_supply<Mean, Variance> moment_rows(const window_cells<T>& cells, const window_plan& plan) {
  return windows::with_variances<Variance>(cells, plan, [&]<class Engine>() {
    return row_supply<Mean, Variance>(new engine_moments<Mean, Variance, Engine>(cells, plan));
  });
}

}  // namespace gridalg::detail::windows
