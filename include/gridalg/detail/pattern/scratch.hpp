// Working memory that is on the stack while it is small, since on a small grid a call would
// otherwise spend most of its time allocating.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::patterns {

/// For trivial types. The items are left unset.
template <class T>
class scratch {
 public:
  scratch() {}  // NOLINT(modernize-use-equals-default): so that `scratch{}` clears nothing
  explicit scratch(index_t size) { reset(size); }
  scratch(const scratch&) = delete;
  scratch& operator=(const scratch&) = delete;

  GRIDALG_SHARED void reset(index_t size) {
    if (size > small_size) large_ = buffer<T>(size);
    items_ = size > small_size ? large_.data() : size > 0 ? small_ : nullptr;
  }

  /// Null if there are no items.
  [[nodiscard]] T* data() const { return items_; }

 private:
  static constexpr index_t small_size = sizeof(T) <= 16 ? 1024 / sizeof(T) : 1;

  T* items_ = nullptr;
  buffer<T> large_;
  T small_[small_size];
};

}  // namespace gridalg::detail::patterns
