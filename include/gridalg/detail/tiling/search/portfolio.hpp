// Searches that take turns of growing length, until one of them has the answer. None can tell
// beforehand whether it suits the board. This way the best takes a few times as long as alone.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/reservation.hpp>
#include <gridalg/detail/tiling/search/search_outcome.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/placement.hpp>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace gridalg::detail::tiling::search {

/// Of each turn; the number is of halvings.
enum class share { full, half, quarter, eighth };

/// When a search has its turns.
struct terms {
  std::uint64_t wait = 0;  ///< it is set up once full turns have come to so many steps
  share part = share::full;
  bool is_optional = false;  ///< it drops out if memory is short, and the others go on
};

class portfolio {
 public:
  explicit portfolio(const problem& task)
      : task_(task), is_ruled_out_(plainly_has_no_tiling(task)) {}

  /// The search will be made from the problem and these arguments.
  template <class Search, auto... Arguments>
  void add(terms given = {}) {
    entry& added = entries_[size_++];
    added.make = [](const problem& task) -> contender* {
      reservation held(task.work, 1, sizeof(contender_for<Search>));
      return new contender_for<Search>(std::move(held), task, Arguments...);
    };
    added.given = given;
    added.debt = given.wait >> static_cast<int>(given.part);
  }

  /// One of the searches must come to an end.
  GRIDALG_SHARED search_outcome resume(std::uint64_t pause_at = highest<std::uint64_t>) {
    if (is_ruled_out_) return search_outcome::exhausted;
    while (task_.work.spent() <= pause_at) {
      const search_outcome outcome = take_turn(entries_[current_], pause_at);
      if (outcome != search_outcome::paused) return outcome;
      current_ = (current_ + 1) % size_;
      if (current_ == 0) turn_ = (std::min)(turn_ + turn_ / 2, longest_turn);
    }
    return search_outcome::paused;
  }

  /// What resume() has found. It counts against the budget.
  [[nodiscard]] std::vector<placement> tiling() {
    for (std::size_t other = 0; other < size_; ++other) {
      if (other != current_) entries_[other].search.reset();
    }
    return entries_[current_].search->tiling(task_);
  }

  /// Goes on to the end.
  [[nodiscard]] std::optional<std::vector<placement>> answer() {
    if (resume() == search_outcome::exhausted) return std::nullopt;
    return tiling();
  }

 private:
  struct contender {
    contender() = default;
    contender(const contender&) = delete;
    contender& operator=(const contender&) = delete;
    virtual ~contender() = default;
    virtual search_outcome resume(std::uint64_t pause_at) = 0;
    virtual std::vector<placement> tiling(const problem& task) = 0;
  };

  template <class Search>
  struct contender_for final : contender {
    reservation held;
    Search search;

    contender_for(reservation own, const problem& task, auto... arguments)
        : held(std::move(own)), search(task, arguments...) {}

    search_outcome resume(std::uint64_t pause_at) override { return search.resume(pause_at); }

    std::vector<placement> tiling([[maybe_unused]] const problem& task) override {
      if constexpr (requires { search.tiling().capacity(); }) {
        return search.tiling();
      } else if constexpr (requires { search.tiling(); }) {
        return copy_of(search.tiling(), task);
      } else {
        return {};  // it only ever proves that there is none
      }
    }
  };

  struct entry {
    contender* (*make)(const problem&) = nullptr;  // null once it has dropped out
    std::unique_ptr<contender> search;
    terms given;
    std::uint64_t debt = 0;  // steps that it has taken beyond its turns, or must yet wait
  };

  static constexpr std::size_t most_searches = 8;
  static constexpr std::uint64_t first_turn = 1 << 8;
  static constexpr std::uint64_t longest_turn = std::uint64_t{1} << 60;  // so that sums fit

  GRIDALG_SHARED static std::vector<placement> copy_of(std::span<const placement> tiling,
                                                       const problem& task) {
    std::vector<placement> placed = task.room_for_placements(tiling.size());
    placed.assign(tiling.data(), tiling.data() + tiling.size());
    return placed;
  }

  search_outcome take_turn(entry& next, std::uint64_t pause_at) {
    const std::uint64_t turn = turn_ >> static_cast<int>(next.given.part);
    const std::uint64_t repaid = (std::min)(turn, next.debt);
    next.debt -= repaid;
    if (repaid == turn || next.make == nullptr) return search_outcome::paused;
    try {
      if (!next.search) next.search.reset(next.make(task_));
      const std::uint64_t end = task_.work.spent() + turn - repaid;
      const search_outcome outcome = next.search->resume((std::min)(end, pause_at));
      next.debt = (std::max)(task_.work.spent(), end) - end;
      return outcome;
    } catch (const limit_exceeded& stop) {
      if (!next.given.is_optional || stop.which() != limit::memory) throw;
      next = {};
      return search_outcome::paused;
    }
  }

  const problem& task_;
  bool is_ruled_out_;
  std::array<entry, most_searches> entries_;
  std::size_t size_ = 0;
  std::size_t current_ = 0;
  std::uint64_t turn_ = first_turn;
};

}  // namespace gridalg::detail::tiling::search
