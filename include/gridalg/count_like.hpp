// The numbers that partitions and tilings are counted in.
#pragma once

#include <concepts>

namespace gridalg {

/// A number to count in: any type with + and * that is built from an int, such as std::uint64_t,
/// mpz_class, boost::multiprecision::cpp_int, modular<M> or double. A count in a bounded integer
/// type is exact, or the call throws std::overflow_error because the result itself does not fit.
template <class Count>
concept count_like = std::copyable<Count> && !std::same_as<Count, bool> &&
                     std::constructible_from<Count, int> && requires(const Count& number) {
                       static_cast<Count>(number + number);
                       static_cast<Count>(number * number);
                     };

}  // namespace gridalg
