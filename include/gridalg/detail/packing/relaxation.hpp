// Solves roughly the linear relaxation of a component, in which candidates may be taken in
// fractions.
//
// The method is Chambolle and Pock's primal-dual hybrid gradient. A candidate's primal value rises
// with its worth less the duals of its cells; a cell's dual rises with the primal values on it,
// less one. On the component's bounding box both steps are stencils, unless the
// candidates are so few that their lists are quicker. All numbers are fixed-point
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

  /// The graph must outlive it.
  GRIDALG_SHARED relaxation(const instance& task, component& given, const conflict_graph& graph,
                            const rect& box)
      : scale(task),
        task_(task),
        graph_(graph),
        is_sparse_(is_sparse(box)),
        length_(is_sparse_ ? static_cast<index_t>((std::max)(graph.cells(), graph.candidates()))
                           : ceil_div(box.rows * box.cols, block) * block),
        margin_(is_sparse_ ? 0 : length_of_margin(box)),
        planes_(std::move(given.planes)),
        offsets_(task.work),
        cells_(task.work),
        places_(task.work),
        rows_(given.rows) {
    planes_.resize(static_cast<std::size_t>(
        start_of(first_plane_of(is_sparse_ ? 1 : task.orientations.size()))));
    cells_.reserve(graph.cells());
    places_.reserve(graph.candidates());
    is_sparse_ ? lay_out_lists() : lay_out_stencils(given, box);
    for (id local = 0; local < graph.candidates(); ++local) {
      task.work.pace();
      plane(values)[places_[local]] = scale.to_fixed(given.value_of(task, local));
    }
    opaque(add_supply_rows)(task, given);
    for (const constraint_row& row : rows_) charge(row, row.dual);
  }

  /// A pull adds so many 1024ths of each primal value to its candidate's value.
  GRIDALG_SHARED void run(index_t iterations, std::int32_t pull = 0) {
    row_places_.clear();
    for (const constraint_row& row : rows_) {
      task_.work.pace(row.candidates.size());
      for (const id local : row.candidates)
        row_places_.push_back(graph::to_id(static_cast<std::uint64_t>(places_[local])));
    }
    const index_t batch = rows_.empty() && !is_sparse_ && length_ > slice ? deepest_wave : 1;
    for (index_t done = 0; done < iterations; done += batch) {
      is_sparse_ ? move_lists(pull) : move_stencils((std::min)(batch, iterations - done), pull);
      if (!rows_.empty()) move_duals_of_rows();
    }
  }

  /// The iterates circle round the solution, so a long run ends much closer at their mean.
  GRIDALG_SHARED void average(index_t iterations) {
    constexpr int samples = 16;
    metered_vector<std::int32_t> sums(cells_.size() + places_.size() + rows_.size(), task_.work);
    for (int sample = 1; sample <= samples; ++sample) {
      run(iterations / samples);
      task_.work.spend(sums.size() / 2);
      std::int32_t* sum = sums.data();
      const auto take = [&](std::int32_t& number) {
        *sum += number;
        if (sample == samples) number = *sum / samples;
        ++sum;
      };
      for (const index_t place : cells_) take(planes_.data()[place]);
      for (const index_t place : places_) take(planes_.data()[place]);
      for (constraint_row& row : rows_) {
        const std::int32_t before = row.dual;
        take(row.dual);
        if (row.dual != before) charge(row, row.dual - before);
      }
    }
  }

  /// Call last. The component's next relaxation goes on from here.
  void leave_with(component& given) {
    if (!is_sparse_) given.planes = std::move(planes_);
  }

  std::int32_t& value_of(id local) { return plane(values)[places_[local]]; }
  [[nodiscard]] std::int32_t dual_of(id cell) const { return planes_.data()[cells_[cell]]; }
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
  /// A wave of slices stays in the second-level cache.
  static constexpr index_t slice = 64 * block;
  static constexpr index_t deepest_wave = 8;

  /// A stencil adds so many numbers in the time that a list takes for one, and each cell or
  /// candidate costs about as much as a few additions.
  static constexpr std::uint64_t stencil_speed = 32;
  static constexpr std::uint64_t overhead = 4;
  static constexpr int pull_digits = 10;

  [[nodiscard]] bool is_sparse(const rect& box) const {
    return static_cast<std::uint64_t>(box.rows * box.cols) / stencil_speed >
           (graph_.cells_of.items.size() + overhead * graph_.candidates()) /
               (task_.total_area + overhead);
  }

  [[nodiscard]] index_t length_of_margin(const rect& box) const {
    index_t reach = 0;
    for (const oriented_piece& lying : task_.orientations) {
      reach = (std::max)(reach, lying.size.rows * box.cols + lying.size.cols);
    }
    return ceil_div(reach, block) * block;
  }

  [[nodiscard]] index_t start_of(index_t plane) const { return plane * (length_ + margin_); }
  std::int32_t* plane(index_t index) { return planes_.data() + start_of(index); }

  void lay_out_lists() {
    task_.work.spend(static_cast<std::uint64_t>(length_));
    for (index_t cell = 0; cell < std::ssize(graph_.positions); ++cell) cells_.push_back(cell);
    while (places_.size() < graph_.candidates())
      places_.push_back(start_of(first_plane_of(0)) + std::ssize(places_));
  }

  void lay_out_stencils(const component& given, const rect& box) {
    const auto in_box = [&](id position) {
      task_.work.pace();
      const cell where = task_.cell_at(position);
      return (where.row - box.row) * box.cols + where.col - box.col;
    };
    for (const oriented_piece& lying : task_.orientations) {
      task_.work.pace(lying.offsets.size());
      norm_ += std::uint64_t{lying.offsets.size()} * lying.offsets.size();
      for (const cell part : lying.original->cells)
        offsets_.push_back(task_.model.turned(part).row * box.cols + task_.model.turned(part).col);
    }
    // A cell that the graph has dropped is never full, and so keeps the dual 0.
    std::fill_n(plane(capacities), length_,
                8 * scale.one * static_cast<std::int32_t>(offsets_.size()));
    for (const id position : graph_.positions)
      plane(capacities)[cells_.push_back(in_box(position))] = scale.one;
    for (const id index : given.candidates) {
      const auto [position, orientation] = task_.candidates[index];
      places_.push_back(start_of(first_plane_of(orientation)) + in_box(position) -
                        task_.orientations[orientation].first_col);
    }
  }

  /// Each number has a step size of its own, by the length of its list (Pock and Chambolle's
  /// diagonal preconditioning). All candidates share the planes of one orientation.
  GRIDALG_SHARED void move_lists(std::int32_t pull) {
    const auto digits = [](id_range list) {
      return 64 - std::countl_zero(std::uint64_t{list.size() - 1} | 3);
    };
    const auto total = [this](id_range list, const std::int32_t* numbers) {
      task_.work.spend(list.size() / 4 + 1);
      std::int32_t sum = 0;
      for (const id each : list) sum += numbers[each];
      return sum;
    };
    std::int32_t* const dual = plane(duals);
    std::int32_t* const primal = plane(first_plane_of(0));
    std::int32_t* const forecast = primal + start_of(forecasts);
    const std::int32_t* const value = primal + start_of(values);
    for (id local = 0; local < graph_.candidates(); ++local) {
      const id_range cells = graph_.cells_of[local];
      const std::int32_t before = primal[local];
      const std::int32_t gain = value[local] + (before >> pull_digits) * pull - total(cells, dual);
      primal[local] = std::clamp(before + (gain >> (digits(cells) - 1)), 0, most_primal(pull));
      forecast[local] = 2 * primal[local] - before;
    }
    for (id cell = 0; cell < graph_.cells(); ++cell) {
      const id_range rivals = graph_.candidates_at[cell];
      const std::int32_t excess = total(rivals, forecast) - scale.one;
      dual[cell] = std::clamp(dual[cell] + (excess >> (digits(rivals) + 1)), 0, 4 * scale.one);
    }
  }

  /// A cell allows no more than one, but a looser ceiling leaves that to the cell's dual.
  [[nodiscard]] std::int32_t most_primal(std::int32_t pull) const {
    return pull > 0 ? scale.one : 2 * scale.one;
  }

  /// A primal step reads only ahead and a dual step only behind. So a slice takes both while it is
  /// in the cache, and later iterations follow in a wave, each a piece's reach behind the last.
  GRIDALG_SHARED void move_stencils(index_t iterations, std::int32_t pull) {
    // The method converges if the primal and dual step sizes multiply to less than 4/3 over the
    // norm. The primal one is a half, and rows, if there are any, take a half of the 4/3.
    const std::uint64_t norm = rows_.empty() ? norm_ : norm_ + norm_ / 4;
    const int shift = std::clamp(63 - std::countl_zero(norm - 1), 0, 30);
    for (index_t front = 0; front < length_ + (iterations - 1) * margin_; front += slice) {
      for (index_t lag = 0; lag < iterations * margin_; lag += margin_) {
        const index_t begin = (std::max)(front - lag, index_t{0});
        const index_t end = (std::min)(front - lag + slice, length_);
        if (begin >= end) continue;
        task_.work.spend(static_cast<std::uint64_t>((end - begin) / block) * 2 *
                         (offsets_.size() + 2));
        simd::dispatch([=, this]<int Bytes>() GRIDALG_KERNEL {
          move_primals<Bytes / 4>(begin, end, pull);
          move_duals<Bytes / 4>(begin, end, shift);
        });
      }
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
  GRIDALG_INLINE void move_primals(index_t begin, index_t end, std::int32_t pull) {
    using lanes = simd::vec<std::int32_t, N>;
    const index_t* offsets = offsets_.data();
    const index_t next = start_of(1);
    const lanes ceiling = simd::broadcast<N>(most_primal(pull));
    const lanes pulls = simd::broadcast<N>(pull);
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
          const lanes value =
              simd::load<N>(primal + values * next) + (before >> pull_digits) * pulls;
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

  /// With many cuts this takes longer than the stencils, so their places are listed beforehand.
  GRIDALG_SHARED void move_duals_of_rows() {
    const std::int32_t* const forecast = plane(forecasts);
    std::int32_t* const value = plane(values);
    const id* first = row_places_.data();
    for (constraint_row& row : rows_) {
      task_.work.spend(row.candidates.size() / 4 + 2);
      const id_range places(first, first + row.candidates.size());
      first = places.end();
      std::int64_t demand = 0;
      GRIDALG_UNROLL
      for (const id place : places) demand += forecast[place];
      const std::int32_t rise = move_dual(row, demand, scale.one);
      if (rise == 0) continue;
      GRIDALG_UNROLL
      for (const id place : places) value[place] -= rise;
    }
  }

  void charge(const constraint_row& row, std::int32_t amount) {
    std::int32_t* value = plane(values);
    for (const id local : row.candidates) value[places_[local]] -= amount;
  }

  const instance& task_;
  const conflict_graph& graph_;
  bool is_sparse_;
  index_t length_;
  index_t margin_;          ///< zeros after each plane, as many as a piece reaches
  std::uint64_t norm_ = 0;  ///< the squares of the orientations' areas, added up
  metered_vector<std::int32_t> planes_;
  metered_vector<index_t> offsets_;  ///< of every orientation's cells in the box
  metered_vector<index_t> cells_;    ///< the place of each one's dual
  metered_vector<index_t> places_;   ///< of each candidate's primal value
  metered_vector<constraint_row>& rows_;
  metered_vector<id> row_places_{task_.work};
};

}  // namespace gridalg::detail::packing
