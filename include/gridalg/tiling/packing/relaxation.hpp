// Solves roughly the linear relaxation of a part, in which spots may be taken in shares.
//
// The method is the primal-dual hybrid gradient. A spot's share rises with its value less the
// prices of its cells; a cell's price rises with the shares on it, less one. On the part's bounding
// box both steps are stencils. All numbers are fixed-point and all step sizes powers of two, so
// every processor and vector width finds the same prices.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/tiling/packing/overlaps.hpp>
#include <gridalg/tiling/packing/price_scale.hpp>
#include <gridalg/tiling/packing/puzzle.hpp>
#include <span>

namespace gridalg::detail::pack {

class relaxation {
 public:
  relaxation(const puzzle& task, const part& given, const overlaps& graph, const rect& box)
      : scale(task),
        task_(task),
        part_(given),
        box_(box),
        length_(ceil_div(box.rows * box.cols, block) * block),
        margin_(length_of_margin()),
        planes_(static_cast<std::size_t>(start_of(form_planes + 3 * std::ssize(task.forms))),
                task.work),
        offsets_(task.work),
        pieces_(given.stock.size(), task.work),
        limited_(task.work) {
    std::uint64_t norm = 0;
    for (const form& each : task.forms) {
      norm += each.offsets.size() * each.offsets.size();
      for (const auto [row, col] : each.turn->cells) offsets_.push_back(row * box.cols + col);
    }
    // The method converges if the two step sizes multiply to at most 1 / norm. That of the shares
    // is a half, and the prices of pieces, if there are any, take half of what is left.
    price_shift_ =
        std::clamp(63 - std::countl_zero(norm - 1), 0, 29) + (given.stock.empty() ? 0 : 1);
    // A cell that the graph has dropped is never full, and so keeps the price 0.
    std::fill_n(plane(capacities), length_,
                8 * scale.one * static_cast<std::int32_t>(offsets_.size()));
    for (const id position : graph.positions) plane(capacities)[in_box(position)] = scale.one;
    for (const id each : given.spots) {
      planes_[index_of(each, ceilings)] = 2 * scale.one;
      const id piece = task.form_of(each).piece;
      if (!given.stock.of(piece).limited()) continue;
      limited_.push_back({index_of(each, forecasts), piece});
      ++pieces_[piece].spots;
    }
  }

  void run(index_t steps) {
    for (index_t step = 0; step < steps; ++step) {
      task_.work.spend(static_cast<std::size_t>(length_) * (offsets_.size() + 2) / 32);
      simd::dispatch([this]<int Bytes>() GRIDALG_KERNEL {
        move_shares<Bytes / 4>();
        move_prices<Bytes / 4>();
      });
      move_piece_prices();
    }
  }

  [[nodiscard]] std::int32_t price_at(id position) { return plane(prices)[in_box(position)]; }
  [[nodiscard]] std::int32_t share_of(id spot) const { return planes_[index_of(spot, shares)]; }

  /// What using a copy costs: above 0 for a piece that runs out, below for one that is forced.
  [[nodiscard]] std::int32_t piece_price(id piece) const {
    return pieces_.empty() ? 0 : pieces_[piece].price;
  }

  const price_scale scale;

 private:
  /// Two planes for the cells, then three for each form. A forecast is a share plus its last
  /// change, and a ceiling is 0 where there is no spot.
  enum : index_t { prices, capacities };
  static constexpr index_t form_planes = 2;
  enum : index_t { shares, forecasts, ceilings };
  /// Planes are this many numbers long or a multiple: four of the widest vectors.
  static constexpr index_t block = 64;

  struct piece_account {
    std::int32_t price = 0;
    std::int64_t spots = 0;
    std::int64_t demand = 0;
  };

  struct limited_spot {
    std::size_t forecast;
    id piece;
  };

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

  [[nodiscard]] std::size_t index_of(id spot, index_t kind) const {
    const auto [origin, form] = task_.spots[spot];
    return static_cast<std::size_t>(start_of(form_planes + 3 * index_t{form} + kind) +
                                    in_box(origin));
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
    const std::int32_t* price = plane(prices);
    std::int32_t* first = plane(form_planes);
    for (const form& each : task_.forms) {
      const std::span<const index_t> cells(offsets, each.offsets.size());
      const lanes value = simd::broadcast<N>(scale.to_fixed(each.value) - piece_price(each.piece));
      for (index_t at = 0; at < length; at += 4 * N) {
        std::array<lanes, 4> costs;
        for (const index_t offset : cells) add_run<N>(costs, price + at + offset);
        each_of_four([&](std::size_t i) GRIDALG_KERNEL {
          std::int32_t* share = first + at + i * N;
          const lanes before = simd::load<N>(share);
          const lanes raised = larger(before + ((value - costs[i]) >> 1), lanes());
          const lanes after = smaller(raised, simd::load<N>(share + ceilings * next));
          simd::store(share, after);
          simd::store(share + forecasts * next, after + after - before);
        });
      }
      offsets += cells.size();
      first += 3 * next;
    }
  }

  template <int N>
  GRIDALG_INLINE void move_prices() {
    using lanes = simd::vec<std::int32_t, N>;
    const index_t length = length_;
    const index_t next = start_of(1);
    const int shift = price_shift_;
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

  /// A price above 0 answers to the most supply, and one below 0 to the least.
  void move_piece_prices() {
    task_.work.spend(limited_.size() / 4);
    for (const limited_spot& each : limited_) pieces_[each.piece].demand += planes_[each.forecast];
    for (id piece = 0; piece < pieces_.size(); ++piece) {
      piece_account& account = pieces_[piece];
      if (account.spots == 0) continue;
      const auto moved = [&](index_t allowed) {
        return account.price + (account.demand - std::int64_t{allowed} * scale.one) / account.spots;
      };
      const supply left = part_.stock[piece];
      const std::int64_t above = left.most == supply::endless ? 0 : moved(left.most);
      const std::int64_t next = above > 0 ? above : (std::min)(moved(left.least), std::int64_t{0});
      account.price =
          static_cast<std::int32_t>(std::clamp<std::int64_t>(next, -4 * scale.one, 2 * scale.one));
      account.demand = 0;
    }
  }

  const puzzle& task_;
  const part& part_;
  rect box_;
  index_t length_;
  index_t margin_;  ///< zeros after each plane, as many as a form reaches
  int price_shift_ = 0;
  list<std::int32_t> planes_;
  list<index_t> offsets_;  ///< of every form's cells in the box
  list<piece_account> pieces_;
  list<limited_spot> limited_;
};

}  // namespace gridalg::detail::pack
