#include "portability/hostile.hpp"

gridalg::grid<double> read_elsewhere(const std::string& text) {
  std::istringstream stream(text);
  return gridalg::read_grid<double>(stream);
}
