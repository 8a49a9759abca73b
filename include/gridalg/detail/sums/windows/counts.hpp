// How many cells each window counts: those that the border rule gives it, less the absent ones.
#pragma once

#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/sums/windows/running_sums.hpp>
#include <optional>

namespace gridalg::detail::windows {

/// Count must hold every count exactly, or else be double. Mark is a parameter only so that
/// including this header instantiates nothing.
template <class Count, class Mark = std::uint8_t>
class window_counts {
 public:
  window_counts(const std::optional<row_source<Mark>>& absent, const window_plan& plan)
      : plan_(plan), full_(plan.cols.count + row_padding, Count{1}) {
    if (!absent) return;
    present_ = buffer<Count>(full_.size());
    if (!plan.has_repeats() && plan.most_cells() <= highest<std::int32_t>) {
      absent_.emplace(*absent, plan);
    } else {
      many_absent_.emplace(*absent, plan);
    }
  }

  window_counts(const window_counts&) = delete;
  window_counts& operator=(const window_counts&) = delete;
  GRIDALG_SHARED ~window_counts() = default;

  /// The counts of the next output row, followed by row_padding.
  const Count* next() {
    const index_t count = plan_.cols.count;
    if (const index_t height = plan_.rows.counted(row_++); height != height_) {
      height_ = height;
      for (index_t i = 0; i < count; ++i) full_[i] = static_cast<Count>(cells_in(i));
    }
    if (absent_) {
      subtract(absent_->next());
    } else if (many_absent_) {
      const int128* absent = many_absent_->next();
      for (index_t i = 0; i < count; ++i) {
        present_[i] = static_cast<Count>(cells_in(i) - static_cast<index_t>(absent[i]));
      }
    } else {
      return full_.data();
    }
    return present_.data();
  }

 private:
  [[nodiscard]] index_t cells_in(index_t col) const { return height_ * plan_.cols.counted(col); }

  void subtract(const std::int32_t* absent) {
    simd::dispatch([absent, full = full_.data(), present = present_.data(),
                    count = plan_.cols.count]<int Bytes>() GRIDALG_KERNEL {
      constexpr int lanes = simd::lanes<Count, Bytes>;
      for (index_t i = 0; i < count; i += lanes) {
        simd::store(present + i,
                    simd::load<lanes>(full + i) - simd::load_as<Count, lanes>(absent + i));
      }
    });
  }

  window_plan plan_;
  index_t row_ = 0;
  index_t height_ = 0;  // that full_ was made for
  buffer<Count> full_;
  buffer<Count> present_;
  std::optional<running_sums<Mark, std::int32_t>> absent_;
  std::optional<running_sums<Mark, int128>> many_absent_;
};

}  // namespace gridalg::detail::windows
