// The variance of some numbers, in a form that merges without cancelling.
#pragma once

namespace gridalg::detail::tables {

/// The mean is kept as one of the numbers plus an offset, so that it is as precise as their
/// differences are. A default one holds no numbers.
class moments {
 public:
  moments() = default;
  explicit moments(double value) : count_(1), pivot_(value) {}

  /// The pairwise update of Chan, Golub and LeVeque.
  friend moments operator+(moments a, const moments& b) {
    if (a.count_ == 0) return b;
    const double gap = (b.pivot_ - a.pivot_) + (b.offset_ - a.offset_);
    const double count = a.count_ + b.count_;
    const double a_share = a.count_ / count;
    const double b_share = b.count_ / count;
    a.count_ = count;
    a.offset_ += gap * b_share;
    a.variance_ = a.variance_ * a_share + b.variance_ * b_share + (gap * a_share) * (gap * b_share);
    return a;
  }

  [[nodiscard]] double variance() const { return variance_; }

 private:
  double count_ = 0;
  double pivot_ = 0;
  double offset_ = 0;
  double variance_ = 0;
};

}  // namespace gridalg::detail::tables
