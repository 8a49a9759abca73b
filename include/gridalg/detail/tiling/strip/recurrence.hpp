// The count for a strip of any length modulo a prime, from the recurrence that the counts obey.
//
// Berlekamp and Massey's method finds the shortest recurrence that fits the counts so far. It is
// proven for all lengths once the whole vectors of walks obey it too, or at the latest once it has
// held for as many counts as the matrix has rows. The counts are then the coefficients of a ratio
// of polynomials, from which Bostan and Mori's method takes one in O(order^2 log length) products.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/strip/transfer.hpp>
#include <gridalg/grid/geometry.hpp>
#include <span>
#include <utility>

namespace gridalg::detail::tiling::strip {

template <class Field>
class recurrence {
 public:
  explicit recurrence(budget& work)
      : work_(work), terms_(work), factors_(1, 1, work), former_(factors_) {}

  /// The sum of factor(i) * term(n - i), for i from 0 to the order, is 0 for n from the order on.
  [[nodiscard]] std::size_t order() const { return factors_.size() - 1; }
  [[nodiscard]] Field factor(std::size_t i) const { return factors_[i]; }
  [[nodiscard]] std::size_t terms() const { return terms_.size(); }

  /// Takes the next term, and returns whether the recurrence had to change.
  bool learn(Field term) {
    terms_.push_back(term);
    ++age_;
    const Field error = product_coefficient(factors_, terms_, terms() - 1);
    if (error == 0) return false;

    polynomial mended = factors_;
    mended.resize((std::max)(mended.size(), former_.size() + age_));
    const Field scale = error * former_error_inverse_;
    for (std::size_t i = 0; i < former_.size(); ++i) mended[i + age_] -= scale * former_[i];
    if (mended.size() > factors_.size()) {
      former_ = factors_;
      former_error_inverse_ = error.pow(Field::modulus - 2);
      age_ = 0;
    }
    factors_ = std::move(mended);
    return true;
  }

  /// Multiplying above and below by below(-x) leaves only even powers below, and so halves n.
  [[nodiscard]] Field term(index_t n) const {
    polynomial below = factors_;
    polynomial above(below.size(), work_);
    for (std::size_t i = 0; i < order(); ++i) above[i] = product_coefficient(below, terms_, i);
    for (; n > 0; n /= 2) {
      polynomial mirrored = below;
      for (std::size_t i = 1; i < mirrored.size(); i += 2) mirrored[i] = -mirrored[i];
      above = every_other_of_product(above, mirrored, static_cast<std::size_t>(n % 2));
      below = every_other_of_product(below, mirrored, 0);
    }
    return above[0];
  }

 private:
  using polynomial = metered_vector<Field>;

  [[nodiscard]] Field product_coefficient(const polynomial& a, const polynomial& b,
                                          std::size_t power) const {
    work_.spend(a.size());
    Field sum;
    const std::size_t first = power < b.size() ? 0 : power - b.size() + 1;
    for (std::size_t i = first; i <= power && i < a.size(); ++i) sum += a[i] * b[power - i];
    return sum;
  }

  [[nodiscard]] polynomial every_other_of_product(const polynomial& a, const polynomial& b,
                                                  std::size_t first) const {
    polynomial product(a.size(), work_);
    for (std::size_t i = 0; i < a.size(); ++i)
      product[i] = product_coefficient(a, b, first + 2 * i);
    return product;
  }

  budget& work_;
  polynomial terms_;
  polynomial factors_;
  polynomial former_;  // the factors before the order last grew, `age_` terms ago
  Field former_error_inverse_ = 1;
  std::size_t age_ = 0;
};

template <class Field>
Field count_by_recurrence(const transfer_matrix<Field>& matrix, index_t length, budget& work) {
  constexpr std::size_t edges_between_checks = 1 << 16;
  recurrence<Field> counts(work);
  metered_vector<Field> walks(matrix.size, work);
  metered_vector<Field> next = walks;
  metered_vector<Field> residue = walks;  // of the last `summed` vectors of walks
  std::size_t summed = 0;
  walks[0] = 1;
  while (counts.terms() < matrix.size + counts.order()) {
    work.status.fraction =
        static_cast<double>(counts.terms()) / static_cast<double>(2 * matrix.size);
    work.spend(matrix.size);
    if (counts.learn(walks[0]) || summed > counts.order()) {
      std::fill(residue.begin(), residue.end(), 0);
      summed = 0;
    }
    const Field factor = counts.factor(counts.order() - summed++);
    for (std::size_t node = 0; node < matrix.size; ++node) residue[node] += factor * walks[node];
    const auto is_zero = [](Field number) { return number == 0; };
    if (summed > counts.order() && std::all_of(residue.begin(), residue.end(), is_zero)) break;

    std::fill(next.begin(), next.end(), 0);
    for (std::size_t done = 0; done < matrix.edges.size(); done += edges_between_checks) {
      const std::span slice(&matrix.edges[done],
                            (std::min)(edges_between_checks, matrix.edges.size() - done));
      work.spend(slice.size());
      for (const auto& [from, to, ways] : slice) next[to] += ways * walks[from];
    }
    walks.swap(next);
  }
  return counts.term(length);
}

}  // namespace gridalg::detail::tiling::strip
