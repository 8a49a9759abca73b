// The moves of one step. A move applies to the masks whose tested bits are as expected, and adds a
// constant to them.
#pragma once

#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>

namespace gridalg::detail::tiling::sweep {

/// The tag of a move that places no piece.
inline constexpr index_t untagged = -1;

/// Points into a move_list, until that grows. Word is const for a move that is only read.
template <class Word>
struct basic_move {
  Word* tested;
  Word* expected;
  Word* added;
  index_t tag;  ///< tells the semiring which move it is

  /// Needs the cell of this bit open, and covers it.
  void cover(index_t bit) const {
    set_bits(tested, bit);
    set_bits(added, bit);
  }

  /// For an inner loop.
  template <class Width>
  [[nodiscard]] GRIDALG_INLINE auto held(Width width) const {
    struct masks {
      decltype(width.held(nullptr)) tested, expected, added;
      word last_word;  // the move applies to no mask whose first word is greater
    };
    return masks{width.held(tested), width.held(expected), width.held(added),
                 ~tested[0] | expected[0]};
  }
};

using move = basic_move<const word>;
using new_move = basic_move<word>;

class move_list {
 public:
  explicit move_list(budget& work) : records_(work) {}

  /// Empties the list, for masks of so many words.
  void restart(std::size_t words) {
    words_ = words;
    size_ = 0;
  }

  [[nodiscard]] std::size_t words() const { return words_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  move operator[](std::size_t index) const { return at(index, mask_width<any_words>{words_}); }
  new_move edit(std::size_t index) { return move_in(records_.data(), index, words_); }
  new_move back() { return edit(size_ - 1); }

  /// For an inner loop, which knows the width.
  template <class Width>
  [[nodiscard]] move at(std::size_t index, Width width) const {
    return move_in(records_.data(), index, width.words());
  }

  /// Appends a move that applies to every mask and changes none.
  new_move add(index_t tag) {
    word* record = next_record(tag);
    for (std::size_t i = 0; i < words_; ++i)
      record[1 + i] = record[1 + words_ + i] = record[1 + 2 * words_ + i] = 0;
    return back();
  }

  /// Appends a copy of a move from this list or another.
  void add(const move_list& source, std::size_t index, index_t tag) {
    word* record = next_record(tag);
    const word* masks = source[index].tested;
    for (std::size_t i = 0; i < 3 * words_; ++i) record[1 + i] = masks[i];
  }

 private:
  /// A record is the tag, and then three masks.
  static constexpr std::size_t record_words(std::size_t words) { return 1 + 3 * words; }

  template <class Word>
  static basic_move<Word> move_in(Word* records, std::size_t index, std::size_t words) {
    Word* record = records + index * record_words(words);
    return {record + 1, record + 1 + words, record + 1 + 2 * words,
            static_cast<index_t>(record[0])};
  }

  word* next_record(index_t tag) {
    const std::size_t start = size_ * record_words(words_);
    if (start + record_words(words_) > records_.size()) [[unlikely]]
      records_.resize(2 * start + 4 * record_words(words_));
    ++size_;
    records_[start] = static_cast<word>(tag);
    return &records_[start];
  }

  metered_vector<word> records_;
  std::size_t words_ = 1;
  std::size_t size_ = 0;
};

}  // namespace gridalg::detail::tiling::sweep
