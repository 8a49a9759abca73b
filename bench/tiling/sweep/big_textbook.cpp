#include <gmpxx.h>
#include "tiling/sweep/array_sweep.hpp"

template class textbook::array_sweep<mpz_class>;
