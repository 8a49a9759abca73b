// Solves roughly the linear relaxation of a component, in which candidates may be taken in
// fractions.
//
// The method is Chambolle and Pock's primal-dual hybrid gradient. A candidate's primal value rises
// with its worth less the duals of its cells; a cell's dual rises with the primal values on it,
// less one. On the component's bounding box both steps are stencils. All numbers are fixed-point
// and all step sizes powers of two, so every processor and vector width finds the same duals.
// Constraint rows are few, and are taken candidate by candidate.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <gridalg/detail/packing/constraint_rows.hpp>
#include <gridalg/detail/packing/fixed_point.hpp>
#include <gridalg/detail/simd/vec.hpp>

namespace gridalg::detail::packing {

class relaxation {
 public:
  const fixed_point scale;

  GRIDALG_SHARED relaxation(const instance& task, component& given, const conflict_graph& graph,
                            const rect& box)
      : scale(task),
        task_(task),
        box_(box),
        length_(ceil_div(box.rows * box.cols, block) * block),
        margin_(length_of_margin()),
        planes_(static_cast<std::size_t>(start_of(first_plane_of(task.orientations.size()))),
                task.work),
        offsets_(task.work),
        places_(task.work),
        rows_(given.rows) {
    for (const oriented_piece& lying : task.orientations) {
      task.work.pace(lying.offsets.size());
      norm_ += std::uint64_t{lying.offsets.size()} * lying.offsets.size();
      for (const cell part : lying.original->cells)
        offsets_.push_back(task.model.turned(part).row * box.cols + task.model.turned(part).col);
    }
    // A cell that the graph has dropped is never full, and so keeps the dual 0.
    std::fill_n(plane(capacities), length_,
                8 * scale.one * static_cast<std::int32_t>(offsets_.size()));
    for (const id position : graph.positions) {
      task.work.pace();
      plane(capacities)[in_box(position)] = scale.one;
    }
    places_.reserve(given.candidates.size());
    for (const id index : given.candidates) {
      task.work.pace();
      const auto [position, orientation] = task.candidates[index];
      const oriented_piece& lying = task.orientations[orientation];
      const index_t place =
          start_of(first_plane_of(orientation)) + in_box(position) - lying.first_col;
      places_.push_back(place);
      plane(values)[place] = scale.to_fixed(task.value_of(index));
    }
    opaque(add_supply_rows)(task, given);
    for (const constraint_row& row : rows_) charge(row, row.dual);
  }

  GRIDALG_SHARED void run(index_t iterations) {
    // The method converges if the primal and dual step sizes multiply to less than 4/3 over the
    // norm. The primal one is a half, and rows, if there are any, take a half of the 4/3.
    const std::uint64_t norm = rows_.empty() ? norm_ : norm_ + norm_ / 4;
    const int dual_shift = std::clamp(63 - std::countl_zero(norm - 1), 0, 30);
    for (index_t done = 0; done < iterations; ++done) {
      in_slices([this]<int N>(index_t begin, index_t end)
                    GRIDALG_KERNEL { move_primals<N>(begin, end); });
      in_slices([this, dual_shift]<int N>(index_t begin, index_t end)
                    GRIDALG_KERNEL { move_duals<N>(begin, end, dual_shift); });
      move_duals_of_rows();
    }
  }

  [[nodiscard]] std::int32_t dual_at(id position) const {
    return planes_.data()[start_of(duals) + in_box(position)];
  }
  [[nodiscard]] std::int32_t primal_of(id local) const { return planes_.data()[places_[local]]; }

 private:
  /// Two planes for the cells, then three for each orientation. A forecast is a primal value plus
  /// its last change, and a value is less the duals of rows, or 0 where there is no candidate.
  enum : index_t { duals, capacities };
  enum : index_t { primals, forecasts, values };
  static index_t first_plane_of(std::size_t orientation) {
    return 2 + 3 * static_cast<index_t>(orientation);
  }

  /// Planes are this many numbers long or a multiple: four of the widest vectors.
  static constexpr index_t block = 64;
  /// A slice of a stencil adds about so many blocks, which takes well under a millisecond.
  static constexpr index_t blocks_per_slice = 1 << 15;

  [[nodiscard]] index_t length_of_margin() const {
    index_t reach = 0;
    for (const oriented_piece& lying : task_.orientations) {
      reach = (std::max)(reach, lying.size.rows * box_.cols + lying.size.cols);
    }
    return ceil_div(reach, block) * block;
  }

  [[nodiscard]] index_t start_of(index_t plane) const { return plane * (length_ + margin_); }
  std::int32_t* plane(index_t index) { return planes_.data() + start_of(index); }

  [[nodiscard]] index_t in_box(id position) const {
    const cell where = task_.cell_at(position);
    return (where.row - box_.row) * box_.cols + where.col - box_.col;
  }

  template <class Stencil>
  void in_slices(const Stencil& stencil) {
    const index_t blocks_added = std::ssize(offsets_) + 2;  // for each block of the box
    const index_t slice = length_ / block * blocks_added <= blocks_per_slice
                              ? length_
                              : (blocks_per_slice / blocks_added + 1) * block;
    for (index_t begin = 0; begin < length_; begin += slice) {
      const index_t end = (std::min)(begin + slice, length_);
      task_.work.spend(static_cast<std::uint64_t>((end - begin) / block * blocks_added));
      simd::dispatch([=]<int Bytes>()
                         GRIDALG_KERNEL { stencil.template operator()<Bytes / 4>(begin, end); });
    }
  }

  // Four sums at once hide the latency of each, and share the loop over a piece's cells.
  template <int N>
  using four = simd::vec<std::int32_t, N>[4];

  template <int N>
  GRIDALG_INLINE static void add_run(four<N>& sums, const std::int32_t* from) {
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < 4; ++i) sums[i] = sums[i] + simd::load<N>(from + i * N);
  }

  template <int N>
  GRIDALG_INLINE void move_primals(index_t begin, index_t end) {
    using lanes = simd::vec<std::int32_t, N>;
    const index_t* offsets = offsets_.data();
    const index_t next = start_of(1);
    const lanes ceiling = simd::broadcast<N>(2 * scale.one);
    const std::int32_t* dual = plane(duals);
    std::int32_t* first = plane(first_plane_of(0));
    for (const oriented_piece& lying : task_.orientations) {
      const index_t* const last = offsets + lying.offsets.size();
      for (index_t at = begin; at < end; at += 4 * N) {
        four<N> costs;
        for (const index_t* offset = offsets; offset != last; ++offset)
          add_run<N>(costs, dual + at + *offset);
        GRIDALG_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
          std::int32_t* primal = first + at + i * N;
          const lanes before = simd::load<N>(primal);
          const lanes value = simd::load<N>(primal + values * next);
          const lanes after = smaller(larger(before + ((value - costs[i]) >> 1), lanes()), ceiling);
          simd::store(primal, after);
          simd::store(primal + forecasts * next, after + after - before);
        }
      }
      offsets = last;
      first += 3 * next;
    }
  }

  template <int N>
  GRIDALG_INLINE void move_duals(index_t begin, index_t end, int shift) {
    using lanes = simd::vec<std::int32_t, N>;
    const index_t next = start_of(1);
    const lanes ceiling = simd::broadcast<N>(4 * scale.one);
    std::int32_t* first = plane(duals);
    for (index_t at = begin; at < end; at += 4 * N) {
      four<N> demands;
      const index_t* offset = offsets_.data();
      const std::int32_t* forecast = first + (first_plane_of(0) + forecasts) * next + at;
      for (const oriented_piece& lying : task_.orientations) {
        for (const index_t* last = offset + lying.offsets.size(); offset != last; ++offset) {
          add_run<N>(demands, forecast - *offset);
        }
        forecast += 3 * next;
      }
      GRIDALG_UNROLL
      for (std::size_t i = 0; i < 4; ++i) {
        std::int32_t* dual = first + at + i * N;
        const lanes excess = demands[i] - simd::load<N>(dual + capacities * next);
        simd::store(dual,
                    smaller(larger(simd::load<N>(dual) + (excess >> shift), lanes()), ceiling));
      }
    }
  }

  void move_duals_of_rows() {
    const std::int32_t* forecast = plane(forecasts);
    for (constraint_row& row : rows_) {
      task_.work.spend(row.candidates.size() / 2);
      std::int64_t demand = 0;
      for (const id local : row.candidates) demand += forecast[places_[local]];
      const std::int32_t rise = move_dual(row, demand, scale.one);
      if (rise != 0) charge(row, rise);
    }
  }

  void charge(const constraint_row& row, std::int32_t amount) {
    std::int32_t* value = plane(values);
    for (const id local : row.candidates) value[places_[local]] -= amount;
  }

  const instance& task_;
  rect box_;
  index_t length_;
  index_t margin_;          ///< zeros after each plane, as many as a piece reaches
  std::uint64_t norm_ = 0;  ///< the squares of the orientations' areas, added up
  metered_vector<std::int32_t> planes_;
  metered_vector<index_t> offsets_;  ///< of every orientation's cells in the box
  metered_vector<index_t> places_;   ///< of each candidate's primal value
  metered_vector<constraint_row>& rows_;
};

}  // namespace gridalg::detail::packing
