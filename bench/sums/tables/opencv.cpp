// Building and reading tables beside cv::integral.
#include <cstdint>
#include <gridalg/sums.hpp>
#include <opencv2/imgproc.hpp>
#include "sums/tables/support.hpp"
#include "support/opencv.hpp"

using namespace gridalg;
using namespace support;

namespace {

/// Four loads from a bare table, as users of cv::integral write them.
template <class Entry>
auto bare_sums(const cv::Mat& table) {
  return [entries = table.ptr<Entry>(), stride = index_t{table.cols}](const rect& area) {
    const Entry* top = entries + area.row * stride + area.col;
    const Entry* bottom = top + area.rows * stride;
    const Entry sum = bottom[area.cols] - bottom[0] - top[area.cols] + top[0];
    return std::conditional_t<std::is_integral_v<Entry>, std::int64_t, double>{sum};
  };
}

template <class Table>
bool same_sum(const Table& ours, const cv::Mat& theirs) {
  const rect area{ours.rows() / 2, ours.cols() / 3, ours.rows() / 4, ours.cols() / 2};
  const double expected = theirs.depth() == CV_32S
                              ? static_cast<double>(bare_sums<std::uint32_t>(theirs)(area))
                              : bare_sums<double>(theirs)(area);
  return nearly_equal(static_cast<double>(ours.sum(area)), expected);
}

template <class T>
void build(support::trial& trial, shape size) {
  auto cells = noise<T>(size);
  const cv::Mat image = as_mat(cells);
  const int depth = sizeof(T) == 1 ? CV_32S : CV_64F;
  prefix_sum_2d table(cells);
  cv::Mat integral;
  cv::integral(image, integral, depth);
  trial.agree(same_sum(table, integral));
  trial.race([&] { table.assign(cells); }, [&] { cv::integral(image, integral, depth); });
}

template <class T>
void build_variances(support::trial& trial) {
  auto cells = noise<T>(full_hd);
  const cv::Mat image = as_mat(cells);
  variance_table<T> table;
  cv::Mat sums;
  cv::Mat squares;
  trial.race([&] { table.assign(cells); },
             [&] { cv::integral(image, sums, squares, sizeof(T) == 1 ? CV_32S : CV_64F, CV_64F); });
  const rect area{100, 200, 300, 400};
  const double mean_square = bare_sums<double>(squares)(area) / (300 * 400);
  const double variance = mean_square - table.mean(area) * table.mean(area);
  trial.agree(same_sum(table, sums) && nearly_equal(table.variance(area), variance));
}

void build_colour(support::trial& trial) {
  auto samples = noise<std::uint8_t>({full_hd.rows, 3 * full_hd.cols});
  const cv::Mat image = cv::Mat(as_mat(samples)).reshape(3);
  std::vector<prefix_sum_2d<std::uint8_t>> tables(3);
  cv::Mat integral;
  const auto ours = [&] {
    for (index_t i = 0; auto& table : tables) table.assign(channel(samples, i++, 3));
  };
  trial.race(ours, [&] { cv::integral(image, integral, CV_32S); });
  cv::Mat last;
  cv::extractChannel(integral, last, 2);
  trial.agree(same_sum(tables[2], last));
}

template <class T, class Entry>
void query(support::trial& trial, shape size, index_t longest_side) {
  auto cells = noise<T>(size);
  const prefix_sum_2d table(cells);
  cv::Mat integral;
  cv::integral(as_mat(cells), integral, sizeof(Entry) == 4 ? CV_32S : CV_64F);
  const auto areas = random_rects(size, longest_side);
  const auto ours = over_all(areas, [&](const rect& area) { return table.sum(area); });
  const auto bare = over_all(areas, bare_sums<Entry>(integral));
  trial.agree(nearly_equal(static_cast<double>(ours()), static_cast<double>(bare())));
  trial.race(ours, bare);
}

constexpr auto query_bytes = query<std::uint8_t, std::uint32_t>;
constexpr auto query_words = query<std::uint16_t, double>;
constexpr auto query_floats = query<float, double>;

const support::rows rows([] {
  add_row("table.assign/uint8 8x8 vs cv::integral", build<std::uint8_t>, {8, 8});
  add_row("table.assign/uint8 61x67 vs cv::integral", build<std::uint8_t>, {61, 67});
  add_row("table.assign/uint8 256x256 vs cv::integral", build<std::uint8_t>, {256, 256});
  add_row("table.assign/uint8 480x640 vs cv::integral", build<std::uint8_t>, {480, 640});
  add_row("table.assign/uint8 1001x1007 vs cv::integral", build<std::uint8_t>, {1001, 1007});
  add_row("table.assign/uint8 1080p vs cv::integral", build<std::uint8_t>, full_hd);
  add_row("table.assign/uint8 1440p vs cv::integral", build<std::uint8_t>, {1440, 2560});
  add_row("table.assign/uint8 4K vs cv::integral", build<std::uint8_t>, four_k);
  add_row("table.assign/uint8 8192x8192 vs cv::integral", build<std::uint8_t>, {8192, 8192});
  add_row("table.assign/uint16 1080p vs cv::integral", build<std::uint16_t>, full_hd);
  add_row("table.assign/float 1080p vs cv::integral", build<float>, full_hd);
  add_row("table.assign/float 4K vs cv::integral", build<float>, four_k);
  add_row("table.assign/double 1080p vs cv::integral", build<double>, full_hd);
  add_row("table.sum/uint8 256x256 vs four bare loads", query_bytes, {256, 256}, 256);
  add_row("table.sum/uint8 1080p vs four bare loads", query_bytes, full_hd, 1920);
  add_row("table.sum/uint8 4K vs four bare loads", query_bytes, four_k, 3840);
  add_row("table.sum/uint8 8192x8192 vs four bare loads", query_bytes, {8192, 8192}, 4096);
  add_row("table.sum/uint16 1080p vs four bare doubles", query_words, full_hd, 1920);
  add_row("table.sum/float 1080p to 64x64 vs four bare doubles", query_floats, full_hd, 64);
  add_row("table.sum/float 1080p vs four bare doubles", query_floats, full_hd, 1920);
  add_row("variance_table.assign/uint8 1080p vs cv::integral", build_variances<std::uint8_t>);
  add_row("variance_table.assign/float 1080p vs cv::integral", build_variances<float>);
  add_row("variance_table.assign/double 1080p vs cv::integral", build_variances<double>);
  add_row("table.assign/three uint8 channels 1080p vs cv::integral", build_colour);
});

}  // namespace
