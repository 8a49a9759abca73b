// The words on an SVG picture.
#pragma once

#include <string>
#include <vector>

namespace gridalg {

/// All text is UTF-8, and is shown as it is given.
struct svg_options {
  std::string title{};
  /// None, or one for each part or placement, written on it. With none, a part shows its number if
  /// that fits.
  std::vector<std::string> labels{};
};

}  // namespace gridalg
