// A load from the reference folder.
#pragma once

#include <cstdint>
#include <fstream>
#include <gridalg/io/read.hpp>
#include <string>

namespace support {

inline gridalg::grid<std::int64_t> reference_load(const std::string& name) {
  std::ifstream file(GRIDALG_REFERENCE_DIR "/loads/" + name + ".txt");
  gridalg::shape size;
  file >> size.rows >> size.cols;
  return gridalg::read_grid<std::int64_t>(file, size);
}

}  // namespace support
