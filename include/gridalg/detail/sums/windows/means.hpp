// Window means: each sum over its count, with one rounding.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

/// Reads and writes whole vectors. `means` may be `sums`.
template <class Sum, class Real>
void divide_row(const Sum* sums, const Real* counts, index_t count, Real* means) {
  if constexpr (number_cell<Sum>) {
    simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
      constexpr int lanes = simd::lanes<Real, Bytes>;
      for (index_t i = 0; i < count; i += lanes) {
        simd::store(means + i,
                    simd::load_as<Real, lanes>(sums + i) / simd::load<lanes>(counts + i));
      }
    });
  } else {
    for (index_t i = 0; i < count; ++i) means[i] = static_cast<Real>(sums[i]) / counts[i];
  }
}

/// The means of cells that sum exactly. Mean is a float that holds each sum exactly, or a fraction.
template <class T, class Sum, class Mean>
class exact_means {
 public:
  exact_means(const window_cells<T>& cells, const window_plan& plan)
      : sums_(cells.terms, plan),
        counts_(cells.absent, plan),
        means_(plan.cols.count + row_padding) {}

  const Mean* next() {
    const index_t count = means_.size() - row_padding;
    const Sum* const sums = sums_.next();
    const auto* const counts = counts_.next();
    if constexpr (float_cell<Mean>) {
      windows::divide_row(sums, counts, count, means_.data());
    } else {
      for (index_t i = 0; i < count; ++i) means_[i] = {sums[i], counts[i]};
    }
    return means_.data();
  }

 private:
  running_sums<T, Sum> sums_;
  window_counts<std::conditional_t<float_cell<Mean>, Mean, index_t>> counts_;
  buffer<Mean> means_;
};

}  // namespace gridalg::detail::windows
