// Including this puts OpenCV on one thread, checks that --avx2 holds it, and records what it uses.
#pragma once

#include <gridalg/grid.hpp>
#include <opencv2/core.hpp>
#include <stdexcept>
#include <string>
#include "support/harness.hpp"
#include "support/instruction_set.hpp"

namespace support {

inline const rows opencv_setup([] {
  cv::setNumThreads(1);
  // The line marks with a question mark what OpenCV was built for but will not use.
  const std::string features = cv::getCPUFeaturesLine();
  const std::size_t widest = features.find("SKX");
  if (held_to_avx2() && widest != std::string::npos && features[widest + 3] != '?')
    throw std::runtime_error("OpenCV is not held to AVX2: " + features);
  benchmark::AddCustomContext("opencv", cv::getVersionString());
  benchmark::AddCustomContext("opencv_features", features);
  benchmark::AddCustomContext("opencv_ipp", cv::ipp::useIPP() ? cv::ipp::getIppVersion() : "none");
});

/// The same cells, not a copy.
template <class T>
cv::Mat_<T> as_mat(gridalg::grid<T>& cells) {
  return {static_cast<int>(cells.rows()), static_cast<int>(cells.cols()), cells.data()};
}

}  // namespace support
