// A packing that is laid out piece by piece on the bare board, without a list of candidates.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/detail/packing/room.hpp>
#include <gridalg/detail/sort.hpp>

namespace gridalg::detail::packing {

/// Its pieces never overlap or pass a most supply, even when a limit is met.
class draft {
 public:
  const instance& task;
  room bare;
  metered_vector<candidate> placed;
  int128 value = 0;

  GRIDALG_SHARED explicit draft(const instance& given)
      : task(given),
        bare(given),
        placed(given.work),
        used_(given.worths.size(), given.work),
        orientations_of_(given.work),
        planes_(given.work) {
    adjacency piece_of(task.work);
    piece_of.restart(task.orientations.size(), task.orientations.size());
    for (const oriented_piece& lying : task.orientations) {
      piece_of.items.push_back(static_cast<id>(lying.piece));
      piece_of.end_list();
    }
    orientations_of_.invert(piece_of, used_.size());
  }

  GRIDALG_SHARED ~draft() = default;

  GRIDALG_SHARED void clear() {
    bare.clear();
    placed.clear();
    value = 0;
    covered_ = 0;
    std::fill(used_.begin(), used_.end(), 0);
  }

  [[nodiscard]] id_range orientations_of(id piece) const { return orientations_of_[piece]; }
  [[nodiscard]] supply left_of(std::size_t piece) const {
    return task.stock.of(piece).after(used_[piece]);
  }

  [[nodiscard]] bool meets_least_supplies() const { return task.meets_least_supplies(used_); }

  /// A plane of places for each of these orientations, end to end. They hold until the next call.
  GRIDALG_SHARED const word* find_places(id_range orientations) {
    planes_.resize(orientations.size() * bare.words);
    for (std::size_t i = 0; i < orientations.size(); ++i)
      bare.find_places(orientations[i], &planes_[i * bare.words]);
    return planes_.data();
  }

  /// Lays those that fit and are wanted. Where a supply may run out, the dearest go first.
  GRIDALG_SHARED void lay_all(const metered_vector<candidate>& places, bool owed_only) {
    if (!task.values_vary() || task.stock.empty()) {
      for (const candidate place : places) try_to_lay(place, owed_only);
      return;
    }
    const int shift = (std::max)(0, 34 - std::countl_zero(task.dearest()));
    metered_vector<std::int64_t> keys(task.work);
    for (id index = 0; index < places.size(); ++index) {
      bare.spend(8);
      const auto [position, orientation] = places[index];
      const std::int64_t gain =
          task.value_at(task.orientations[orientation], static_cast<index_t>(position));
      keys.push_back(paired_key(static_cast<id>((1 << 30) - (gain >> shift)), index));
    }
    sort_keys(keys.begin(), keys.end(), task.work);
    for (const std::int64_t key : keys) try_to_lay(places[halves_of(key).low], owed_only);
  }

  /// First fit: lays a piece at each place in row order where it still fits. Of its orientations,
  /// the one that `choice` picks is tried first.
  GRIDALG_SHARED void lay_first_fit(id piece, bool owed_only, std::size_t choice = 0) {
    const id_range ways = orientations_of(piece);
    if (ways.size() == 0 || !is_wanted(piece, owed_only)) return;
    const word* const planes = find_places(ways);
    const bool picks = task.worths[piece].varies() && (owed_only || runs_out(piece));
    metered_vector<candidate> places(task.work);
    choice %= ways.size();
    for (std::size_t at = 0; at < bare.words && is_wanted(piece, owed_only); ++at) {
      word any = 0;
      for (std::size_t way = 0; way < ways.size(); ++way) any |= planes[way * bare.words + at];
      for_each_bit(any, room::start_of(at), [&](index_t position) {
        for (std::size_t tried = 0, way = choice; tried < ways.size(); ++tried, ++way) {
          if (way == ways.size()) way = 0;
          if (planes[way * bare.words + at] << (position & 63) < tiling::top_bit) continue;
          const candidate place{static_cast<id>(position), ways[way]};
          if (picks) {
            places.push_back(place);
          } else if (bare.fits(place)) {
            return lay(place, owed_only);
          }
        }
      });
      bare.spend(static_cast<std::uint64_t>(std::popcount(any)) * ways.size() / 2);
    }
    lay_all(places, owed_only);
  }

 private:
  [[nodiscard]] bool runs_out(id piece) const { return left_of(piece).most != supply::endless; }

  [[nodiscard]] bool is_wanted(std::size_t piece, bool owed_only) const {
    const supply left = left_of(piece);
    return (owed_only ? left.least : left.most) > 0 &&
           task.worths[piece].area <= task.model.area() - covered_;
  }

  GRIDALG_SHARED void try_to_lay(candidate place, bool owed_only) {
    bare.spend(1);
    if (bare.fits(place)) lay(place, owed_only);
  }

  /// Passes over one that is not wanted, or is a loss and not owed.
  GRIDALG_SHARED void lay(candidate place, bool owed_only) {
    const oriented_piece& lying = task.orientations[place.orientation];
    const std::int64_t gain = task.value_at(lying, static_cast<index_t>(place.position));
    if (!task.stock.empty() && !is_wanted(lying.piece, owed_only || gain < 0)) return;
    task.work.pace(static_cast<std::size_t>(lying.size.rows));
    placed.push_back(place);
    bare.cover(place);
    value += gain;
    covered_ += std::ssize(lying.offsets);
    ++used_[lying.piece];
  }

  metered_vector<index_t> used_;
  adjacency orientations_of_;
  metered_vector<word> planes_;
  index_t covered_ = 0;
};

}  // namespace gridalg::detail::packing
