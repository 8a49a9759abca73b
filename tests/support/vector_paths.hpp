// Forces each vector path that this processor has.
#pragma once

#include <catch2/catch_message.hpp>
#include <gridalg/detail/simd/dispatch.hpp>

namespace support {

/// Runs check() once at each vector width. A failure names the width.
template <class Check>
void on_each_vector_path(const Check& check) {
  namespace simd = gridalg::detail::simd;
  struct restore_width {
    ~restore_width() { simd::active_width() = simd::supported_width(); }
  } const at_exit;
  for (int bytes = simd::baseline; bytes <= simd::supported_width(); bytes *= 2) {
    INFO("vectors of " << bytes << " bytes");
    simd::active_width() = bytes;
    check();
  }
}

}  // namespace support
