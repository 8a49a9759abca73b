#include <benchmark/benchmark.h>
#include <cstdlib>
#include <filesystem>
#include <gridalg/detail/simd/dispatch.hpp>
#include <stdexcept>
#include <string>
#include "support/instruction_set.hpp"
#ifdef __linux__
#include <unistd.h>
#endif

namespace support {

namespace simd = gridalg::detail::simd;

constexpr const char* held_variable = "GRIDALG_HELD_TO_AVX2";

bool held_to_avx2() { return std::getenv(held_variable) != nullptr; }

void restart_held_to_avx2([[maybe_unused]] char** arguments) {
#ifdef __linux__
  if (simd::supported_width() >= simd::avx2) {
    const auto program = std::filesystem::read_symlink("/proc/self/exe");
    std::string libraries = program.parent_path() / "x86-64-v3";
    if (const char* others = std::getenv("LD_LIBRARY_PATH")) libraries.append(":").append(others);
    setenv("LD_LIBRARY_PATH", libraries.c_str(), 1);
    setenv("GLIBC_TUNABLES", "glibc.cpu.hwcaps=-AVX512F,-AVX512VL,-AVX512BW,-AVX512DQ", 1);
    if (simd::supported_width() > simd::avx2) setenv("OPENCV_CPU_DISABLE", "AVX512-SKX", 1);
    setenv("OPENCV_IPP", "avx2", 1);
    setenv(held_variable, "1", 1);
    execv(program.c_str(), arguments);
  }
#endif
  throw std::runtime_error("--avx2 needs Linux, and a processor that has AVX2");
}

void apply_instruction_set() {
  const std::string architecture = baseline_architecture();
  if (held_to_avx2()) {
    simd::active_width() = simd::avx2;
    if (architecture != "x86-64-v3") throw std::runtime_error("the baselines are not held to AVX2");
  }
  benchmark::AddCustomContext("vector_bytes", std::to_string(simd::active_width()));
  benchmark::AddCustomContext("baselines", "-O3 -march=" + architecture);
#if defined(__clang__)
  benchmark::AddCustomContext("compiler", "clang " + std::to_string(__clang_major__));
#elif defined(__GNUC__)
  benchmark::AddCustomContext("compiler", "g++ " + std::to_string(__GNUC__));
#endif
}

}  // namespace support
