// Natural numbers of any size, for products of sums and for counts that need subtraction. Their
// memory and their arithmetic count against a budget.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <utility>

namespace gridalg::detail::inline numeric {

/// A borrowed number. The least significant word comes first, and the last is not zero.
struct natural_view {
  const std::uint64_t* words = nullptr;
  std::size_t size = 0;

  [[nodiscard]] bool is_zero() const { return size == 0; }
};

inline natural_view view_of(const std::uint64_t* words, std::size_t size) {
  while (size > 0 && words[size - 1] == 0) --size;
  return {words, size};
}

inline constexpr std::uint64_t word_of_one = 1;
inline constexpr natural_view natural_one{&word_of_one, 1};

GRIDALG_SHARED inline bool operator<(natural_view a, natural_view b) {
  if (a.size != b.size) return a.size < b.size;
  std::size_t i = a.size;
  while (i > 0 && a.words[i - 1] == b.words[i - 1]) --i;
  return i > 0 && a.words[i - 1] < b.words[i - 1];
}

// The next three change the `size` words at `number`, and return its new size. It must have room
// for the result, and share no word with another operand.

/// Adds other * factor * 2^(64 * place).
inline std::size_t add_multiple(std::uint64_t* number, std::size_t size, natural_view other,
                                std::uint64_t factor, std::size_t place) {
  if (other.is_zero() || factor == 0) return size;
  while (size < place) number[size++] = 0;
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < other.size || carry != 0; ++i, ++place) {
    auto [low, high] = full_product(i < other.size ? other.words[i] : 0, factor);
    const std::uint64_t before = place < size ? number[place] : 0;
    low += carry;
    number[place] = before + low;
    carry = high + (low < carry ? 1 : 0) + (before + low < low ? 1 : 0);
  }
  return place > size ? place : size;
}

GRIDALG_SHARED inline std::size_t add_product(std::uint64_t* number, std::size_t size,
                                              natural_view a, natural_view b, budget& work) {
  for (std::size_t i = 0; i < b.size; ++i) {
    work.spend(1 + a.size / 2);
    size = add_multiple(number, size, a, b.words[i], i);
  }
  return size;
}

/// `other` must not be larger.
GRIDALG_SHARED inline std::size_t subtract(std::uint64_t* number, std::size_t size,
                                           natural_view other, budget& work) {
  work.spend(1 + other.size / 2);
  bool borrow = false;
  for (std::size_t i = 0; i < other.size || borrow; ++i) {
    const std::uint64_t taken = (i < other.size ? other.words[i] : 0) + (borrow ? 1 : 0);
    borrow = (borrow && taken == 0) || number[i] < taken;
    number[i] -= taken;
  }
  return view_of(number, size).size;
}

/// No operand may be a view of the number that it changes.
class natural {
 public:
  explicit natural(budget& work) : words_(work) {}

  operator natural_view() const { return {words_.data(), size_}; }

  void clear() { size_ = 0; }

  GRIDALG_SHARED void assign(natural_view other) {
    std::uint64_t* words = room_for(other.size);
    for (size_ = 0; size_ < other.size; ++size_) words[size_] = other.words[size_];
  }

  GRIDALG_SHARED void add_product(natural_view a, natural_view b) {
    std::uint64_t* words = room_for((std::max)(size_, a.size + b.size) + 1);
    size_ = numeric::add_product(words, size_, a, b, words_.work());
  }

  void operator+=(natural_view other) { add_product(other, natural_one); }
  void operator-=(natural_view other) {
    size_ = subtract(words_.data(), size_, other, words_.work());
  }

  /// In place: from the top down, each word gives way to its multiple of the factor.
  GRIDALG_SHARED void operator*=(natural_view factor) {
    std::uint64_t* words = room_for(size_ + factor.size);
    for (std::size_t i = size_; i-- > 0;) {
      words_.work().spend(1 + factor.size / 2);
      size_ = add_multiple(words, size_, factor, std::exchange(words[i], 0), i);
    }
    size_ = view_of(words, size_).size;
  }

  void operator*=(std::uint64_t factor) { *this *= view_of(&factor, 1); }

  /// Rounds down. The divisor is from 1 to 2^63 - 1.
  GRIDALG_SHARED void operator/=(std::uint64_t divisor) {
    words_.work().spend(1 + 4 * size_);
    std::uint64_t rest = 0;
    for (std::size_t i = size_; i-- > 0;) words_[i] = divide_words(rest, words_[i], divisor);
    size_ = view_of(words_.data(), size_).size;
  }

 private:
  std::uint64_t* room_for(std::size_t size) {
    if (size > words_.size()) words_.resize(size + spare_words);
    return words_.data();
  }

  /// Most numbers then take one allocation.
  static constexpr std::size_t spare_words = 4;

  metered_vector<std::uint64_t> words_;  // those from size_ on are spare
  std::size_t size_ = 0;
};

/// Numbers by index, which are zero until they are set. They lie end to end in one array, so that
/// millions of them are freed at once.
class natural_list {
 public:
  explicit natural_list(budget& work) : starts_(work), words_(work) {}

  /// It lasts until the next change.
  natural_view operator[](std::size_t index) const {
    if (index >= starts_.size() || starts_[index] == 0) return {};
    const std::uint64_t* first = words_.data() + starts_[index];
    return {first, static_cast<std::size_t>(first[-1])};
  }

  /// The number must not be one of this list's.
  GRIDALG_SHARED void set(std::size_t index, natural_view number) {
    if (number.size > (*this)[index].size) {
      if (index >= starts_.size()) starts_.resize(index + 1);
      words_.resize(words_.size() + 1 + number.size);
      starts_[index] = words_.size() - number.size;
    } else if ((*this)[index].is_zero()) {
      return;
    }
    std::uint64_t* first = words_.data() + starts_[index];
    first[-1] = number.size;
    for (std::size_t i = 0; i < number.size; ++i) first[i] = number.words[i];
  }

  [[nodiscard]] std::size_t bytes() const { return 8 * (starts_.size() + words_.size()); }

  void clear() {
    starts_.clear();
    words_.clear();
  }

 private:
  metered_vector<std::uint64_t> starts_;  // in words_, where each number follows its size
  metered_vector<std::uint64_t> words_;
};

}  // namespace gridalg::detail::inline numeric
