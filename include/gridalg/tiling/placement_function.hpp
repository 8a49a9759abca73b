// A question that a piece's options ask of each placement.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/grid/geometry.hpp>
#include <span>
#include <type_traits>
#include <utility>

namespace gridalg {

/// A copy of any callable that takes the cells of a placement, or nothing. Unlike a std::function,
/// an empty one is a constant, so that piece_options can be constexpr.
template <class Result>
class placement_function {
 public:
  constexpr placement_function() = default;
  constexpr placement_function(std::nullptr_t) {}

  template <class Function>
    requires(!std::same_as<Function, placement_function> &&
             std::is_invocable_r_v<Result, Function&, std::span<const cell>>)
  placement_function(Function function) {
    static_assert(!std::floating_point<
                      std::remove_cvref_t<std::invoke_result_t<Function&, std::span<const cell>>>>,
                  "gridalg: .value_at must return an integer, and .allowed a bool. Scale and round "
                  "a fraction, as with std::llround(1000 * yield)");
    if (erased given(std::move(function)); given) held_ = new erased(std::move(given));
  }

  constexpr placement_function(const placement_function& other)
      : held_(other ? copy_of(other.held_) : nullptr) {}

  constexpr placement_function& operator=(placement_function other) noexcept {
    std::swap(held_, other.held_);
    return *this;
  }

  constexpr ~placement_function() {
    if (held_ != nullptr) destroy(held_);
  }

  constexpr explicit operator bool() const { return held_ != nullptr; }

  /// @throws std::bad_function_call if it is empty.
  Result operator()(std::span<const cell> cells) const {
    if (held_ == nullptr) throw std::bad_function_call();
    return (*held_)(cells);
  }

 private:
  using erased = std::function<Result(std::span<const cell>)>;

  GRIDALG_SHARED static erased* copy_of(const erased* held) { return new erased(*held); }
  GRIDALG_SHARED static void destroy(const erased* held) { delete held; }

  erased* held_ = nullptr;
};

}  // namespace gridalg
