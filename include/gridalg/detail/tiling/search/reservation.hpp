// Memory that is no metered_vector's, counted against the budget for as long as this lives.
#pragma once

#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <utility>

namespace gridalg::detail::tiling::search {

class reservation {
 public:
  reservation(budget& work, std::size_t count, std::size_t size)
      : work_(work), bytes_(count * size) {
    work.reserve(count, size);
  }
  reservation(reservation&& other) noexcept
      : work_(other.work_), bytes_(std::exchange(other.bytes_, 0)) {}
  reservation& operator=(reservation&&) = delete;
  ~reservation() { work_.release(bytes_); }

 private:
  budget& work_;
  std::size_t bytes_;
};

}  // namespace gridalg::detail::tiling::search
