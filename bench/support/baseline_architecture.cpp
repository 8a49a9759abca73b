// Built into each library of baselines, so that a program can tell which one was loaded.
#include "support/instruction_set.hpp"

#ifndef BASELINE_ARCHITECTURE
#define BASELINE_ARCHITECTURE "unknown"
#endif

const char* support::baseline_architecture() { return BASELINE_ARCHITECTURE; }
