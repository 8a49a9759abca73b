// Count polynomials: the coefficient of x^k is a number of partitions into k parts. So partitions
// side by side multiply, and one more part is a factor of x.
//
// All those of one method lie in one array, with room for the largest count that can occur. So a
// count that would not fit in memory is refused before it starts, and no operation allocates.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <gridalg/partition/part_count.hpp>

namespace gridalg::detail::partition::count {

/// No count of a grid's partitions has more bits, even if each is taken once for every set of its
/// cuts down. A unit has two walls to choose, and a part one far corner and one such cut.
GRIDALG_SHARED inline double most_bits(const part_rules& rules, part_count wanted) {
  const auto real = [&](axis along) { return static_cast<double>(rules.on(along).units); };
  const auto fit = [&](axis along) {
    return static_cast<double>(rules.capacity(rules.whole(), along));
  };
  const double units = real(axis::rows) * real(axis::cols);
  const double parts =
      wanted.fixed() ? static_cast<double>(wanted.value()) : fit(axis::rows) * fit(axis::cols);
  return (std::min)(2 * units, (parts + 1) * std::log2(2 * units + 2));
}

/// Polynomials by index, which start as zero. Terms for more parts than are wanted are left out;
/// for any_number, x is 1. The polynomial that changes must not also be an operand.
class count_polynomials {
 public:
  GRIDALG_SHARED count_polynomials(double count, double bits, part_count wanted, budget& work)
      : words_(work), shift_(wanted.fixed() ? 1 : 0) {
    const double terms = wanted.fixed() ? static_cast<double>(wanted.value()) + 1 : 1;
    const double width = std::floor(bits / 64) + 2;
    const double bytes = 8 * count * (1 + terms * width);
    if (bytes >= static_cast<double>(work.bytes_left())) work.out_of_memory(bytes);
    terms_ = static_cast<std::size_t>(terms);
    width_ = static_cast<std::size_t>(width);
    stride_ = 1 + terms_ * width_;
    words_.resize(static_cast<std::size_t>(count) * stride_);
  }

  /// The count for the wanted number of parts.
  [[nodiscard]] natural_view wanted(index_t of) {
    return terms_in(of) == terms_ ? coefficient(of, terms_ - 1) : natural_view{};
  }

  [[nodiscard]] bool is_zero(index_t of) { return terms_in(of) == 0; }
  void clear(index_t to) { *record(to) = 0; }

  /// One partition, into no parts or one.
  GRIDALG_SHARED void set_to_one(index_t to, bool has_part) {
    clear(to);
    add_to_term(to, has_part ? shift_ : 0, natural_one, natural_one);
  }

  /// Copies the partitions, each with one more part if asked.
  GRIDALG_SHARED void assign(index_t to, index_t from, bool one_more_part = false) {
    const std::size_t shift = one_more_part && !is_zero(from) ? shift_ : 0;
    const std::size_t terms = (std::min)(terms_in(from) + shift, terms_);
    *record(to) = terms;
    *term(to, 0) = 0;
    for (std::size_t i = shift; i < terms; ++i) {
      const std::uint64_t* source = term(from, i - shift);
      std::uint64_t* target = term(to, i);
      const auto size = static_cast<std::size_t>(*source);
      words_.work().spend(1 + size / 4);
      for (std::size_t word = 0; word <= size; ++word) target[word] = source[word];
    }
  }

  GRIDALG_SHARED void add(index_t to, index_t from, natural_view times = natural_one) {
    for (std::size_t i = 0, terms = terms_in(from); i < terms; ++i)
      add_to_term(to, i, coefficient(from, i), times);
  }

  /// The partitions that are taken must be among those that are there.
  GRIDALG_SHARED void subtract(index_t to, index_t from) {
    for (std::size_t i = (std::min)(terms_in(to), terms_in(from)); i-- > 0;) {
      std::uint64_t* size = term(to, i);
      *size = numeric::subtract(size + 1, static_cast<std::size_t>(*size), coefficient(from, i),
                                words_.work());
    }
  }

  /// Adds each partition of `a` beside each of `b`.
  GRIDALG_SHARED void add_product(index_t to, index_t a, index_t b) {
    const std::size_t terms_of_a = terms_in(a);
    const std::size_t terms_of_b = terms_in(b);
    words_.work().spend(1 + terms_of_a);
    for (std::size_t i = 0; i < terms_of_a; ++i) {
      const natural_view first = coefficient(a, i);
      if (first.is_zero()) continue;
      for (std::size_t j = 0; j < terms_of_b && i + j < terms_; ++j)
        add_to_term(to, i + j, first, coefficient(b, j));
    }
  }

 private:
  // A record is the number of its terms in use and then the terms, each a size and then its words.
  std::uint64_t* record(index_t of) {
    return words_.data() + static_cast<std::size_t>(of) * stride_;
  }
  std::size_t terms_in(index_t of) { return static_cast<std::size_t>(*record(of)); }
  std::uint64_t* term(index_t of, std::size_t power) { return record(of) + 1 + power * width_; }

  natural_view coefficient(index_t of, std::size_t power) {
    const std::uint64_t* size = term(of, power);
    return {size + 1, static_cast<std::size_t>(*size)};
  }

  void add_to_term(index_t to, std::size_t power, natural_view a, natural_view b) {
    if (a.is_zero() || b.is_zero()) return words_.work().spend();
    for (std::uint64_t& terms = *record(to); terms <= power; ++terms)
      *term(to, static_cast<std::size_t>(terms)) = 0;
    std::uint64_t* size = term(to, power);
    *size = numeric::add_product(size + 1, static_cast<std::size_t>(*size), a, b, words_.work());
  }

  metered_vector<std::uint64_t> words_;
  std::size_t shift_;  // of the terms, for one more part
  std::size_t terms_;
  std::size_t width_;
  std::size_t stride_;
};

}  // namespace gridalg::detail::partition::count
