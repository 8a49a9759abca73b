// Holds every side to AVX2. OpenCV, the C library and the loader, which picks between the two
// builds of the baselines, all choose before main starts. So the program sets their environment
// variables and starts again.
#pragma once

namespace support {

bool held_to_avx2();

/// Starts the program again with the same arguments, or throws.
[[noreturn]] void restart_held_to_avx2(char** arguments);

/// Sets gridalg's vector width, checks that the baselines match, and records both.
void apply_instruction_set();

/// The -march of the baselines that were loaded.
const char* baseline_architecture();

}  // namespace support
