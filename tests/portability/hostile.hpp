// All of gridalg, after the macros of <windows.h> and of Qt, and a using-directive.
#pragma once

// The standard headers come first, as they need not survive this.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cfloat>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <numeric>
#include <random>
#include <set>
#include <sstream>
#include <thread>

#define min(a, b) min_macro_was_expanded
#define max(a, b) max_macro_was_expanded
#define near
#define far
#define small char
#define interface struct
#define slots
#define signals public
#define emit
#define foreach Q_FOREACH
#define forever for (;;)
using namespace std;

// For clang-cl's branches, and for a standard library without from_chars and to_chars for floats.
#ifdef PRETEND
#define _MSC_VER 1940  // NOLINT(bugprone-reserved-identifier)
#undef __cpp_lib_to_chars
#endif

#include <gridalg/gridalg.hpp>

/// In a second translation unit, which shows that the headers define nothing twice.
gridalg::grid<double> read_elsewhere(const std::string& text);

/// Reports a failure, and makes the program end with one.
void check(bool holds, const char* what);

void check_numbers();
