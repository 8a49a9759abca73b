// Natural numbers of any size, for products of sums and for counts that need subtraction.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gridalg::detail::inline numeric {

class natural {
 public:
  natural() = default;
  natural(std::uint64_t number) : natural(std::span(&number, 1)) {}

  /// The least significant word comes first.
  explicit natural(std::span<const std::uint64_t> words) {
    digits_.reserve(2 * words.size());
    for (std::uint64_t word : words) {
      digits_.push_back(take_digit(word));
      digits_.push_back(take_digit(word));
    }
    trim();
  }

  /// In base 2^32, the least significant first. Zero has none.
  [[nodiscard]] std::span<const std::uint32_t> digits() const { return digits_; }
  /// With the allocator's own share.
  [[nodiscard]] std::size_t heap_bytes() const { return digits_.capacity() * 4 + 24; }
  [[nodiscard]] bool is_zero() const { return digits_.empty(); }

  natural& operator+=(const natural& other) {
    add_multiple(other, 1, 0);
    return *this;
  }

  /// `other` must not be larger.
  natural& operator-=(const natural& other) {
    std::uint64_t borrow = 0;
    for (std::size_t i = 0; i < other.digits_.size() || borrow != 0; ++i) {
      std::uint64_t difference =
          digits_[i] - borrow - (i < other.digits_.size() ? other.digits_[i] : 0);
      digits_[i] = take_digit(difference);
      borrow = difference & 1;
    }
    trim();
    return *this;
  }

  /// Neither factor may be this number.
  void add_product(const natural& a, const natural& b) {
    for (std::size_t i = 0; i < b.digits_.size(); ++i) add_multiple(a, b.digits_[i], i);
  }

  friend natural operator*(const natural& a, const natural& b) {
    natural product;
    product.add_product(a, b);
    return product;
  }

  /// Keeps the quotient and returns the remainder.
  std::uint32_t divide(std::uint32_t divisor) {
    std::uint64_t rest = 0;
    for (std::size_t i = digits_.size(); i-- > 0;) {
      rest = rest << 32 | digits_[i];
      digits_[i] = static_cast<std::uint32_t>(rest / divisor);
      rest %= divisor;
    }
    trim();
    return take_digit(rest);
  }

  friend bool operator<(const natural& a, const natural& b) {
    if (a.digits_.size() != b.digits_.size()) return a.digits_.size() < b.digits_.size();
    return std::lexicographical_compare(a.digits_.rbegin(), a.digits_.rend(), b.digits_.rbegin(),
                                        b.digits_.rend());
  }

 private:
  static std::uint32_t take_digit(std::uint64_t& number) {
    const auto digit = static_cast<std::uint32_t>(number);
    number >>= 32;
    return digit;
  }

  // Adds other * factor * 2^(32 * place).
  void add_multiple(const natural& other, std::uint64_t factor, std::size_t place) {
    if (other.is_zero() || factor == 0) return;
    if (digits_.size() < place + other.digits_.size()) digits_.resize(place + other.digits_.size());
    std::uint64_t carry = 0;
    for (const std::uint32_t digit : other.digits_) {
      carry += digit * factor + digits_[place];
      digits_[place++] = take_digit(carry);
    }
    for (; carry != 0; ++place) {
      if (place == digits_.size()) digits_.push_back(0);
      carry += digits_[place];
      digits_[place] = take_digit(carry);
    }
  }

  void trim() {
    while (!digits_.empty() && digits_.back() == 0) digits_.pop_back();
  }

  std::vector<std::uint32_t> digits_;
};

template <class Number>
Number power(Number base, std::ptrdiff_t exponent) {
  Number result(1);
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = Number(result * base);
    if (exponent > 1) base = Number(base * base);
  }
  return result;
}

}  // namespace gridalg::detail::inline numeric
