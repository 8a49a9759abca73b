// All of gridalg, after the macros of <windows.h> and a using-directive.
#pragma once

// The standard headers come first, as they need not survive this.
#include <algorithm>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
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
using namespace std;

#include <gridalg/gridalg.hpp>

/// In a second translation unit, which shows that the headers define nothing twice.
gridalg::grid<double> read_elsewhere(const std::string& text);

/// Reports a failure, and makes the program end with one.
void check(bool holds, const char* what);

void check_numbers();
