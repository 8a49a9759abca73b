// What a search remembers: a hash table that numbers its states from 0 as they come. A state is a
// label, such as a step or a number of parts, and a few items of plain data.
//
// The states lie end to end in one array. A slot holds where one begins and some bits of its hash,
// so that looking for a new state seldom reads any other.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <type_traits>
#include <utility>

namespace gridalg::detail {

constexpr std::uint64_t hash_in(std::uint64_t hash, std::uint64_t word) {
  constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;
  hash = (hash + word) * golden_ratio;
  return hash ^ (hash >> 29);
}

class state_table {
 public:
  /// A state that is to be looked up. It borrows the items.
  class key {
   public:
    template <class Item>
      requires(std::has_unique_object_representations_v<Item> && sizeof(Item) % 8 == 0)
    key(std::ptrdiff_t label, const Item* items, std::size_t count)
        : label_(static_cast<std::uint64_t>(label)),
          bytes_(reinterpret_cast<const char*>(items)),
          words_(count * (sizeof(Item) / 8)) {
      for (std::size_t i = 0; i < words_; ++i) hash_ = hash_in(hash_, word(i));
      // Last, since it takes a second round to bring a word's top bits down to the slot's index.
      hash_ = hash_in(hash_, label_);
    }

    [[nodiscard]] std::uint64_t hash() const { return hash_; }

   private:
    friend state_table;

    [[nodiscard]] std::uint64_t word(std::size_t index) const {
      std::uint64_t bits = 0;
      std::memcpy(&bits, bytes_ + 8 * index, 8);
      return bits;
    }

    std::uint64_t label_;
    const char* bytes_;
    std::size_t words_;
    std::uint64_t hash_ = 0;
  };

  struct entry {
    std::size_t number;
    bool is_new;
  };

  explicit state_table(budget& work) : records_(work), slots_(work) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  /// What the states take, without the room to spare.
  [[nodiscard]] std::size_t bytes() const { return 8 * records_.size(); }

  [[nodiscard]] bool contains(const key& state) const {
    return size_ > 0 && slots_[slot_of(state)] != vacant;
  }

  static constexpr std::size_t absent = highest<std::size_t>;

  /// The state's number, or `absent`.
  [[nodiscard]] std::size_t find(const key& state) const {
    const std::uint64_t slot = size_ > 0 ? slots_[slot_of(state)] : vacant;
    return slot == vacant ? absent : number_in(slot);
  }

  GRIDALG_SHARED entry insert(const key& state) {
    if (2 * size_ >= slots_.size()) grow();
    std::uint64_t& slot = slots_[slot_of(state)];
    if (slot != vacant) return {number_in(slot), false};
    const std::size_t start = records_.size();
    if (size_ == highest<std::uint32_t> || std::cmp_greater_equal(start, place_bits) ||
        state.words_ > highest<std::int32_t>) {
      budget::out_of_reach("the search has more states than it can number");
    }
    records_.resize(start + header_words + state.words_);
    records_[start] = state.label_;
    records_[start + 1] = std::uint64_t{state.words_} << 32 | size_;
    for (std::size_t i = 0; i < state.words_; ++i)
      records_[start + header_words + i] = state.word(i);
    slot = slot_for(state.hash_, start);
    return {size_++, true};
  }

  void clear() {
    records_.clear();
    slots_.clear();
    size_ = 0;
  }

 private:
  /// A record begins with the label, and then the number of its words beside its own number.
  static constexpr std::size_t header_words = 2;
  static constexpr std::uint64_t place_bits = (std::uint64_t{1} << 40) - 1;
  static constexpr std::uint64_t vacant = 0;

  static std::uint64_t slot_for(std::uint64_t hash, std::size_t start) {
    return (hash & ~place_bits) | (start + 1);
  }

  [[nodiscard]] const std::uint64_t* record_in(std::uint64_t slot) const {
    return records_.data() + (slot & place_bits) - 1;
  }

  [[nodiscard]] std::size_t number_in(std::uint64_t slot) const {
    return static_cast<std::uint32_t>(record_in(slot)[1]);
  }

  static bool holds(const std::uint64_t* record, const key& state) {
    bool same = record[0] == state.label_ && record[1] >> 32 == state.words_;
    for (std::size_t i = 0; same && i < state.words_; ++i) {
      same = record[header_words + i] == state.word(i);
    }
    return same;
  }

  /// The slot that holds the state, or the vacant one that it would take.
  [[nodiscard]] std::size_t slot_of(const key& state) const {
    const std::size_t last = slots_.size() - 1;
    for (auto index = static_cast<std::size_t>(state.hash_) & last;; index = (index + 1) & last) {
      const std::uint64_t slot = slots_[index];
      if (slot == vacant || ((slot ^ state.hash_) <= place_bits && holds(record_in(slot), state))) {
        return index;
      }
    }
  }

  GRIDALG_SHARED void grow() {
    constexpr std::size_t least_slots = 32;
    constexpr std::size_t states_between_checks = 1 << 14;
    budget& work = slots_.work();
    metered_vector<std::uint64_t> larger((std::max)(2 * slots_.size(), least_slots), work);
    const std::size_t last = larger.size() - 1;
    for (std::size_t start = 0, number = 1; start < records_.size(); ++number) {
      if (number % states_between_checks == 0) work.watch_clock();
      const key state(static_cast<std::ptrdiff_t>(records_[start]),
                      records_.data() + start + header_words,
                      static_cast<std::size_t>(records_[start + 1] >> 32));
      auto index = static_cast<std::size_t>(state.hash_) & last;
      while (larger[index] != vacant) index = (index + 1) & last;
      larger[index] = slot_for(state.hash_, start);
      start += header_words + state.words_;
    }
    slots_.swap(larger);
  }

  metered_vector<std::uint64_t> records_;
  metered_vector<std::uint64_t> slots_;  // a power of two of them
  std::size_t size_ = 0;
};

}  // namespace gridalg::detail
