// The pieces of one call.
#pragma once

#include <concepts>
#include <gridalg/tiling/piece.hpp>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace gridalg {

/// A braced list, a vector, array or span, or a single piece. Like a view, it borrows an lvalue,
/// and keeps its own copy of a temporary or a braced list.
class piece_list : public std::span<const piece> {
 public:
  piece_list() = default;
  piece_list(const piece& only) : span(&only, 1) {}
  piece_list(const piece&& only) { keep({&only, 1}); }
  piece_list(std::initializer_list<piece> pieces) { keep({pieces.begin(), pieces.size()}); }

  template <class Range>
    requires(!std::same_as<std::remove_cvref_t<Range>, piece_list> &&
             std::convertible_to<Range&, std::span<const piece>>)
  piece_list(Range&& pieces) : span(pieces) {
    if constexpr (!std::is_lvalue_reference_v<Range> &&
                  !std::ranges::enable_borrowed_range<std::remove_cv_t<Range>>) {
      keep(*this);
    }
  }

  // Moving copies, so that no list is left pointing at pieces that it does not keep.
  piece_list(const piece_list&) = default;
  piece_list& operator=(const piece_list&) = default;

 private:
  GRIDALG_SHARED void keep(std::span<const piece> pieces) {
    kept_.reset(new std::vector<piece>(pieces.data(), pieces.data() + pieces.size()));
    span::operator=(*kept_);
  }

  std::shared_ptr<const std::vector<piece>> kept_;
};

}  // namespace gridalg
