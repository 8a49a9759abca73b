// Solves roughly the linear relaxation of a part, in which spots may be taken in shares.
//
// The method is the primal-dual hybrid gradient. A spot's share rises with its value less the
// prices of its cells; a cell's price rises with the shares on it, less one. On the part's bounding
// box both steps are stencils. All numbers are fixed-point and all step sizes powers of two, so
// every processor and vector width finds the same prices. Quotas are few, and priced spot by spot.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/price_scale.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <gridalg/detail/packing/quotas.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <span>
#include <utility>

namespace gridalg::detail::pack {

class relaxation {
 public:
  relaxation(const puzzle& task, part& given, const overlaps& graph, const rect& box)
      : scale(task),
        task_(task),
        box_(box),
        length_(ceil_div(box.rows * box.cols, block) * block),
        margin_(length_of_margin()),
        planes_(static_cast<std::size_t>(start_of(form_planes + 3 * std::ssize(task.forms))),
                task.work),
        offsets_(task.work),
        places_(task.work),
        quotas_(given.quotas) {
    for (const form& each : task.forms) {
      norm_ += each.offsets.size() * each.offsets.size();
      for (const auto [row, col] : each.turn->cells) offsets_.push_back(row * box.cols + col);
    }
    // A cell that the graph has dropped is never full, and so keeps the price 0.
    std::fill_n(plane(capacities), length_,
                8 * scale.one * static_cast<std::int32_t>(offsets_.size()));
    for (const id position : graph.positions) plane(capacities)[in_box(position)] = scale.one;
    places_.reserve(given.spots.size());
    for (const id each : given.spots) {
      const auto [origin, form] = task.spots[each];
      const index_t place = start_of(form_planes + 3 * index_t{form}) + in_box(origin);
      places_.push_back(static_cast<std::size_t>(place));
      plane(values)[place] = scale.to_fixed(task.forms[form].value);
    }
    add_supplies(task, given);
    for (const quota& row : quotas_) charge(row, row.price);
  }

  void run(index_t steps) {
    // The method converges if the step sizes of shares and prices multiply to less than 4/3 over
    // the norm. That of the shares is a half, and quotas, if there are any, take a half of the 4/3.
    const std::uint64_t norm = quotas_.empty() ? norm_ : norm_ + norm_ / 4;
    const int price_shift = std::clamp(63 - std::countl_zero(norm - 1), 0, 30);
    std::size_t cost = static_cast<std::size_t>(length_) * (offsets_.size() + 2) / 32;
    for (const quota& row : quotas_) cost += row.spots.size() / 2;
    for (index_t step = 0; step < steps; ++step) {
      task_.work.spend(cost);
      simd::dispatch([this, price_shift]<int Bytes>() GRIDALG_KERNEL {
        move_shares<Bytes / 4>();
        move_prices<Bytes / 4>(price_shift);
      });
      move_quota_prices();
    }
  }

  [[nodiscard]] std::int32_t price_at(id position) { return plane(prices)[in_box(position)]; }
  [[nodiscard]] std::int32_t share_of(id spot) const { return planes_[places_[spot]]; }

  const price_scale scale;

 private:
  /// Two planes for the cells, then three for each form. A forecast is a share plus its last
  /// change, and a value is less the prices of quotas, or 0 where there is no spot.
  enum : index_t { prices, capacities };
  static constexpr index_t form_planes = 2;
  enum : index_t { shares, forecasts, values };
  /// Planes are this many numbers long or a multiple: four of the widest vectors.
  static constexpr index_t block = 64;

  [[nodiscard]] index_t length_of_margin() const {
    index_t reach = 0;
    for (const form& each : task_.forms) {
      reach = (std::max)(reach, each.turn->size.rows * box_.cols + each.turn->size.cols);
    }
    return ceil_div(reach, block) * block;
  }

  [[nodiscard]] index_t start_of(index_t plane) const { return plane * (length_ + margin_); }
  std::int32_t* plane(index_t index) { return planes_.data() + start_of(index); }

  [[nodiscard]] index_t in_box(id position) const {
    const cell where = task_.cell_at(position);
    return (where.row - box_.row) * box_.cols + where.col - box_.col;
  }

  // Four sums at once hide the latency of each, and share the loop over a form's cells.
  template <class Step>
  GRIDALG_INLINE static void each_of_four(const Step& step) {
    step(0), step(1), step(2), step(3);
  }

  /// Adds to four vectors the four that start at `from`.
  template <int N>
  GRIDALG_INLINE static void add_run(std::array<simd::vec<std::int32_t, N>, 4>& sums,
                                     const std::int32_t* from) {
    each_of_four([&](std::size_t i)
                     GRIDALG_KERNEL { sums[i] = sums[i] + simd::load<N>(from + i * N); });
  }

  template <int N>
  GRIDALG_INLINE void move_shares() {
    using lanes = simd::vec<std::int32_t, N>;
    const index_t* offsets = offsets_.data();
    const index_t length = length_;
    const index_t next = start_of(1);
    const lanes ceiling = simd::broadcast<N>(2 * scale.one);
    const std::int32_t* price = plane(prices);
    std::int32_t* first = plane(form_planes);
    for (const form& each : task_.forms) {
      const std::span<const index_t> cells(offsets, each.offsets.size());
      for (index_t at = 0; at < length; at += 4 * N) {
        std::array<lanes, 4> costs;
        for (const index_t offset : cells) add_run<N>(costs, price + at + offset);
        each_of_four([&](std::size_t i) GRIDALG_KERNEL {
          std::int32_t* share = first + at + i * N;
          const lanes before = simd::load<N>(share);
          const lanes value = simd::load<N>(share + values * next);
          const lanes raised = larger(before + ((value - costs[i]) >> 1), lanes());
          const lanes after = smaller(raised, ceiling);
          simd::store(share, after);
          simd::store(share + forecasts * next, after + after - before);
        });
      }
      offsets += cells.size();
      first += 3 * next;
    }
  }

  template <int N>
  GRIDALG_INLINE void move_prices(int shift) {
    using lanes = simd::vec<std::int32_t, N>;
    const index_t length = length_;
    const index_t next = start_of(1);
    const lanes dearest = simd::broadcast<N>(4 * scale.one);
    std::int32_t* first = plane(prices);
    for (index_t at = 0; at < length; at += 4 * N) {
      std::array<lanes, 4> demands;
      const index_t* offset = offsets_.data();
      const std::int32_t* forecast = first + (form_planes + forecasts) * next + at;
      for (const form& each : task_.forms) {
        for (const index_t* end = offset + each.offsets.size(); offset != end; ++offset) {
          add_run<N>(demands, forecast - *offset);
        }
        forecast += 3 * next;
      }
      each_of_four([&](std::size_t i) GRIDALG_KERNEL {
        std::int32_t* price = first + at + i * N;
        const lanes excess = demands[i] - simd::load<N>(price + capacities * next);
        simd::store(price,
                    smaller(larger(simd::load<N>(price) + (excess >> shift), lanes()), dearest));
      });
    }
  }

  void move_quota_prices() {
    const std::int32_t* forecast = plane(forecasts);
    for (quota& row : quotas_) {
      std::int64_t demand = 0;
      for (const id spot : row.spots) demand += forecast[places_[spot]];
      const std::int32_t rise = move_price(row, demand, scale.one);
      if (rise != 0) charge(row, rise);
    }
  }

  void charge(const quota& row, std::int32_t amount) {
    std::int32_t* value = plane(values);
    for (const id spot : row.spots) value[places_[spot]] -= amount;
  }

  const puzzle& task_;
  rect box_;
  index_t length_;
  index_t margin_;          ///< zeros after each plane, as many as a form reaches
  std::uint64_t norm_ = 0;  ///< the squares of the forms' areas, added up
  list<std::int32_t> planes_;
  list<index_t> offsets_;     ///< of every form's cells in the box
  list<std::size_t> places_;  ///< of each spot's share
  list<quota>& quotas_;
};

}  // namespace gridalg::detail::pack
