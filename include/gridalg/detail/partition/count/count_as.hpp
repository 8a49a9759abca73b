// Hands a count over in the caller's number type, which has only + and *.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/partition/count/exact_count.hpp>
#include <limits>

namespace gridalg::detail::partition::count {

/// number * 2^doublings, by repeated squaring.
template <class Work>
GRIDALG_SHARED Work doubled(Work number, std::uint64_t doublings, budget& work) {
  for (Work base(2); doublings > 0; doublings /= 2) {
    work.watch_clock();
    if (doublings % 2 == 1) number = Work(number * base);
    if (doublings > 1) base = Work(base * base);
  }
  return number;
}

/// Halving the words keeps a huge count quick in a type with fast multiplication.
template <class Work>
GRIDALG_SHARED Work converted(natural_view number, budget& work) {
  if (number.size <= 1) return detail::count_from<Work>(number.is_zero() ? 0 : number.words[0]);
  const std::size_t half = number.size / 2;
  const Work high = count::converted<Work>({number.words + half, number.size - half}, work);
  return Work(count::doubled(high, std::uint64_t{64} * half, work) +
              count::converted<Work>(view_of(number.words, half), work));
}

template <class Count>
Count count_as(shape size, part_count parts, const partition_options& options) {
  using Work = working_count<Count>;
  budget work(options.limits);
  scaled_count exact{natural(work)};
  const double ceiling =
      bounded_integer<Count> ? std::numeric_limits<Count>::digits + 1 : highest<double>;
  exact_count(size, parts, options, ceiling, exact, work);
  return detail::finish_count<Count>(
      count::doubled(count::converted<Work>(exact.factor, work),
                     static_cast<std::uint64_t>(exact.doublings), work),
      "partitions");
}

}  // namespace gridalg::detail::partition::count
