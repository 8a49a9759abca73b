// What a search remembers: a hash table from a state, which is a few cells and a number of parts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/grid/geometry.hpp>
#include <span>
#include <utility>

namespace gridalg::detail::cutting {

constexpr std::uint64_t hash_in(std::uint64_t hash, index_t number) {
  hash = (hash + static_cast<std::uint64_t>(number)) * 0x9e37'79b9'7f4a'7c15;
  return hash ^ (hash >> 29);
}

template <class Value>
class state_table {
 public:
  explicit state_table(budget& work) : work_(work), cells_(work), entries_(work), slots_(work) {}

  /// The state's index, and whether it is new. A new state's value is Value{}.
  std::pair<std::size_t, bool> insert(std::span<const cell> state, index_t parts) {
    work_.spend(8 + state.size());
    if (2 * entries_.size() >= slots_.size()) grow();
    std::uint64_t hash = hash_in(0, parts);
    for (const cell& corner : state) hash = hash_in(hash_in(hash, corner.row), corner.col);
    std::size_t slot = home(hash);
    for (; slots_[slot] != unused; slot = home(slot + 1)) {
      const entry& known = entries_[slots_[slot]];
      if (known.hash == hash && known.parts == parts && known.size == state.size() &&
          std::equal(state.begin(), state.end(), cells_.data() + known.first)) {
        return {slots_[slot], false};
      }
    }
    entries_.push_back({hash, parts, cells_.size(), state.size(), Value{}});
    cells_.append(state);
    slots_[slot] = entries_.size() - 1;
    return {slots_[slot], true};
  }

  Value& operator[](std::size_t index) { return entries_[index].value; }

  void clear() {
    cells_.clear();
    entries_.clear();
    slots_.clear();
    work_.release(std::exchange(charged_, 0));
  }

  /// Counts what a value has put on the heap against the memory limit.
  void charge(std::size_t bytes) {
    work_.reserve(bytes);
    charged_ += bytes;
  }

  /// For a search that can forget: starts afresh before growth would pass the memory limit.
  void clear_if_full() {
    const std::size_t used = cells_.size() * sizeof(cell) + entries_.size() * sizeof(entry);
    if (used + charged_ > work_.bytes_left() / 4) clear();
  }

 private:
  struct entry {
    std::uint64_t hash;
    index_t parts;
    std::size_t first;
    std::size_t size;
    Value value;
  };

  static constexpr std::size_t unused = highest<std::size_t>;

  [[nodiscard]] std::size_t home(std::uint64_t hash) const { return hash & (slots_.size() - 1); }

  void grow() {
    slots_.assign((std::max)(2 * slots_.size(), std::size_t{32}), unused);
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      std::size_t slot = home(entries_[index].hash);
      while (slots_[slot] != unused) slot = home(slot + 1);
      slots_[slot] = index;
    }
  }

  budget& work_;
  metered_vector<cell> cells_;
  metered_vector<entry> entries_;
  metered_vector<std::size_t> slots_;
  std::size_t charged_ = 0;
};

}  // namespace gridalg::detail::cutting
