// What a tiling_sampler draws with.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace gridalg {

/// As std::uniform_random_bit_generator, of up to 64 bits, without the cost of including <random>.
template <class Engine>
concept random_engine = std::unsigned_integral<std::invoke_result_t<Engine&>> &&
                        sizeof(std::invoke_result_t<Engine&>) <= sizeof(std::uint64_t) &&
                        (Engine::min)() < (Engine::max)();

}  // namespace gridalg
