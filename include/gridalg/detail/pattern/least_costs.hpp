// The cost at each place for a window, in the phase that is cheapest there.
#pragma once

#include <algorithm>
#include <gridalg/detail/pattern/cost_grid.hpp>
#include <gridalg/detail/pattern/slide_costs.hpp>
#include <gridalg/detail/pattern/tiny_grid.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/sums/window_sums.hpp>
#include <type_traits>

namespace gridalg::detail::patterns {

/// Lowers a run to the costs where they are less.
template <class Sum>
GRIDALG_SHARED void keep_least(Sum* least, const Sum* costs, index_t count) {
  index_t done = 0;
  if constexpr (std::is_arithmetic_v<Sum>) {
    done = simd::dispatch<simd::avx2>([=]<int Bytes>() GRIDALG_KERNEL {
      constexpr int lanes = simd::lanes<Sum, Bytes>;
      index_t i = 0;
      for (; i + lanes <= count; i += lanes) {
        simd::store(least + i,
                    simd::smaller(simd::load<lanes>(least + i), simd::load<lanes>(costs + i)));
      }
      return i;
    });
  }
  for (; done < count; ++done) least[done] = (std::min)(least[done], costs[done]);
}

/// Copies a block of costs, whose rows are `stride` apart, to a block of the output.
template <class Sum, class Cost>
GRIDALG_SHARED void write_costs(const Sum* costs, index_t stride, const rect& block,
                                grid<Cost>& out) {
  Cost* const first = &out(block.row, block.col);
  simd::dispatch<simd::avx2>([=, out_stride = out.cols()]<int Bytes>() GRIDALG_KERNEL {
    for (index_t row = 0; row < block.rows; ++row) {
      const Sum* from = costs + row * stride;
      Cost* to = first + row * out_stride;
      index_t i = 0;
      if constexpr (sizeof(Sum) < 8 || std::is_floating_point_v<Sum>) {
        constexpr int lanes = simd::lanes<Cost, Bytes>;
        for (; i + lanes <= block.cols; i += lanes) {
          read_ahead(to + i);
          simd::store(to + i, simd::load_as<Cost, lanes>(from + i));
        }
      }
      for (; i < block.cols; ++i) to[i] = static_cast<Cost>(to_cell(to_total(from[i])));
    }
  });
}

/// Gathers a tile's costs over its phases in the type that they come in, and only then widens them.
template <class Cost>
class least_cost_writer {
 public:
  least_cost_writer(const tile& part, index_t strip, grid<Cost>& out)
      : part_(part), out_(out), least_(strip * part.area.cols) {}

  template <class Sum>
  void take(const window_rows<Sum>& found) {
    saturated_ |= !std::is_arithmetic_v<Sum>;
    const rect block{found.top, part_.area.col, found.rows, part_.places_across()};
    const index_t stride = part_.area.cols;
    const index_t count = (block.rows - 1) * stride + block.cols;
    auto* const least = reinterpret_cast<Sum*>(least_.data());
    if (found.phase == part_.first_phase) {
      std::copy_n(found.costs, count, least);
    } else {
      keep_least(least, found.costs, count);
    }
    if (found.phase + 1 < part_.first_phase + part_.phases) return;
    for (index_t row = 0; part_.first_phase > 0 && row < block.rows; ++row) {
      for (index_t col = 0; col < block.cols; ++col) {  // what earlier batches of phases found
        using cell_cost = std::conditional_t<std::is_floating_point_v<Sum>, Sum, std::uint64_t>;
        const auto earlier = static_cast<cell_cost>(out_(block.row + row, block.col + col));
        Sum& cost = least[row * stride + col];
        if (earlier < cost) cost = static_cast<Sum>(earlier);
      }
    }
    write_costs(least, stride, block, out_);
  }

  /// Whether some cost may have been too large, and so written as a negative number.
  [[nodiscard]] bool saturated() const { return saturated_; }

 private:
  const tile& part_;
  grid<Cost>& out_;
  scratch<int128> least_;  // room for any Sum
  bool saturated_ = false;
};

/// For all but fractions in windows too large to slide.
template <class Cell, class Wanted, class Cost>
void write_slid_costs(const cost_model<Cell, Wanted, Cost>& model, shape window, index_t bands,
                      grid<Cost>& out) {
  const tile_plan plan = patterns::cost_tiles(model, window);
  const auto mark = model.prepare(model.wanted, model.all_strips(plan.cols()));
  buffer<bool> saturated(bands, false);
  for_each_band(bands, out.rows(), [&](band tops) {
    plan.for_each_tile(tops, [&](const tile& part) {
      least_cost_writer<Cost> writer(part, mark.strip(), out);
      const auto take = [&](const auto& found) { writer.take(found); };
      if (model.only_counts() && slide_costs_in<std::uint16_t>(model, mark, part, take)) return;
      if constexpr (std::is_floating_point_v<Cost>) {
        if (model.only_counts()) return patterns::slide_whole_costs(model, mark, part, take);
      }
      patterns::slide_costs(model, mark, part, take);
      saturated[tops.index] |= writer.saturated();
    });
  });
  if (std::count(saturated.data(), saturated.data() + bands, true) == 0) return;
  for (index_t i = 0; i < out.rows() * out.cols(); ++i) {
    if (out.data()[i] >= 0) continue;
    to_cost(whole_cost::overflowed(), {i / out.cols(), i % out.cols(), window.rows, window.cols});
  }
}

/// For those. Each phase after the first is summed a band at a time, and lowers the output.
template <class Cell, class Wanted>
void write_by_phases(const cost_model<Cell, Wanted, double>& model, shape window, int threads,
                     grid<double>& out) {
  // Tall enough that few rows are read for two bands, and large enough to share among threads.
  constexpr index_t least_cells = 1 << 19;
  const index_t band_rows = (std::max)(least_cells / out.cols(), 2 * window.rows);
  grid<double> sums;
  for (index_t i = 0; i < model.phases.size(); ++i) {
    patterns::with_cost_grid(model, model.wanted, model.phases[i], [&](const auto& costs) {
      if (i == 0) return gridalg::window_sums_into(out, costs, window, {.threads = threads});
      for (index_t top = 0; top < out.rows(); top += band_rows) {
        const rect region{top, 0, (std::min)(band_rows, out.rows() - top), out.cols()};
        if (sums.rows() != region.rows)
          sums = grid_for_overwrite<double>({region.rows, region.cols});
        gridalg::window_sums_into(sums, costs, window, {.region = region, .threads = threads});
        keep_least(&out(top, 0), sums.data(), region.rows * region.cols);
      }
    });
  }
}

/// Returns false if the weights do not suit a tiny_table.
template <class Model, class Cost>
bool write_tiny_costs(const Model& model, shape window, grid<Cost>& out) {
  bool is_first = true;
  const auto lower = [&](const tiny_table& table, cell /*first*/, cell /*second*/) {
    Cost* to = out.data();
    table.for_each_window(window, [&](index_t, index_t, std::uint32_t a, std::uint32_t b) {
      const auto cost = static_cast<Cost>((std::min)(a, b));
      *to = is_first ? cost : (std::min)(*to, cost);
      ++to;
    });
    is_first = false;
  };
  return patterns::for_each_tiny_table(model.counted(), model.weights.small_and_whole(), lower);
}

/// Fills the output, which has a cell for each place.
template <class Cell, class Wanted, class Cost>
void write_least_costs(const cost_model<Cell, Wanted, Cost>& model, shape window, int threads,
                       grid<Cost>& out) {
  const index_t bands = band_count(threads, out.rows(), model.size().cols);
  if (out.empty()) return;
  const bool is_simple = is_tiny(model.size()) && model.only_small_weights();
  if (is_simple && patterns::write_tiny_costs(model, window, out)) return;
  if constexpr (std::is_floating_point_v<Cost>) {
    const index_t cols = patterns::cost_tiles(model, window).cols();
    const bool slides = model.only_counts() || suits_fractions(window, cols, model.phases.size());
    if (!slides) return patterns::write_by_phases(model, window, threads, out);
  }
  patterns::write_slid_costs(model, window, bands, out);
}

}  // namespace gridalg::detail::patterns
