// Building and reading tables beside cv::integral.
#include <cstdint>
#include <gridalg/sums.hpp>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include "sums/tables/support.hpp"

using namespace gridalg;
using namespace support;

namespace {

template <class T>
cv::Mat_<T> as_mat(grid<T>& cells) {
  cv::setNumThreads(1);
  return {static_cast<int>(cells.rows()), static_cast<int>(cells.cols()), cells.data()};
}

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
void build(benchmark::State& state, shape size, double target) {
  auto cells = noise<T>(size);
  const cv::Mat image = as_mat(cells);
  const int depth = sizeof(T) == 1 ? CV_32S : CV_64F;
  prefix_sum_2d table(cells);
  cv::Mat integral;
  cv::integral(image, integral, depth);
  if (!agree(state, same_sum(table, integral))) return;
  race(state, [&] { table.assign(cells); }, [&] { cv::integral(image, integral, depth); }, target);
}

TABLE_RACE("table.assign/uint8 8x8 vs cv::integral", build<std::uint8_t>, {8, 8}, 1);
TABLE_RACE("table.assign/uint8 61x67 vs cv::integral", build<std::uint8_t>, {61, 67}, 1);
TABLE_RACE("table.assign/uint8 256x256 vs cv::integral", build<std::uint8_t>, {256, 256}, 1.1);
TABLE_RACE("table.assign/uint8 480x640 vs cv::integral", build<std::uint8_t>, {480, 640}, 1.1);
TABLE_RACE("table.assign/uint8 1001x1007 vs cv::integral", build<std::uint8_t>, {1001, 1007}, 1.1);
TABLE_RACE("table.assign/uint8 1080p vs cv::integral", build<std::uint8_t>, full_hd, 1.1);
TABLE_RACE("table.assign/uint8 1440p vs cv::integral", build<std::uint8_t>, {1440, 2560}, 1.1);
TABLE_RACE("table.assign/uint8 4K vs cv::integral", build<std::uint8_t>, four_k, 1.1);
TABLE_RACE("table.assign/uint8 8192x8192 vs cv::integral", build<std::uint8_t>, {8192, 8192}, 2);
TABLE_RACE("table.assign/uint16 1080p vs cv::integral", build<std::uint16_t>, full_hd, 2);
TABLE_RACE("table.assign/float 1080p vs cv::integral", build<float>, full_hd, 1);
TABLE_RACE("table.assign/float 4K vs cv::integral", build<float>, four_k, 0);
TABLE_RACE("table.assign/double 1080p vs cv::integral", build<double>, full_hd, 0);

template <class T>
void build_variances(benchmark::State& state) {
  auto cells = noise<T>(full_hd);
  const cv::Mat image = as_mat(cells);
  variance_table<T> table;
  cv::Mat sums;
  cv::Mat squares;
  race(
      state, [&] { table.assign(cells); },
      [&] { cv::integral(image, sums, squares, sizeof(T) == 1 ? CV_32S : CV_64F, CV_64F); });
  const rect area{100, 200, 300, 400};
  const double mean_square = bare_sums<double>(squares)(area) / (300 * 400);
  const double variance = mean_square - table.mean(area) * table.mean(area);
  (void)agree(state, same_sum(table, sums) && nearly_equal(table.variance(area), variance));
}

RACE(build_variances<std::uint8_t>)->Name("variance_table.assign/uint8 1080p vs cv::integral");
RACE(build_variances<float>)->Name("variance_table.assign/float 1080p vs cv::integral");
RACE(build_variances<double>)->Name("variance_table.assign/double 1080p vs cv::integral");

void build_colour(benchmark::State& state) {
  auto samples = noise<std::uint8_t>({full_hd.rows, 3 * full_hd.cols});
  const cv::Mat image = cv::Mat(as_mat(samples)).reshape(3);
  std::vector<prefix_sum_2d<std::uint8_t>> tables(3);
  cv::Mat integral;
  const auto ours = [&] {
    for (index_t i = 0; auto& table : tables) table.assign(channel(samples, i++, 3));
  };
  race(state, ours, [&] { cv::integral(image, integral, CV_32S); });
  cv::Mat last;
  cv::extractChannel(integral, last, 2);
  (void)agree(state, same_sum(tables[2], last));
}

RACE(build_colour)->Name("table.assign/three uint8 channels 1080p vs cv::integral");

template <class T, class Entry>
void query(benchmark::State& state, shape size, index_t longest_side, double target) {
  auto cells = noise<T>(size);
  const prefix_sum_2d table(cells);
  cv::Mat integral;
  cv::integral(as_mat(cells), integral, sizeof(Entry) == 4 ? CV_32S : CV_64F);
  const auto areas = random_rects(size, longest_side);
  const auto ours = over_all(areas, [&](const rect& area) { return table.sum(area); });
  const auto bare = over_all(areas, bare_sums<Entry>(integral));
  if (!agree(state, nearly_equal(static_cast<double>(ours()), static_cast<double>(bare())))) return;
  race(state, ours, bare, target);
}

constexpr auto query_bytes = query<std::uint8_t, std::uint32_t>;
constexpr auto query_words = query<std::uint16_t, double>;
constexpr auto query_floats = query<float, double>;

TABLE_RACE("table.sum/uint8 256x256 vs four bare loads", query_bytes, {256, 256}, 256, 0.75);
TABLE_RACE("table.sum/uint8 1080p vs four bare loads", query_bytes, full_hd, 1920, 0.75);
TABLE_RACE("table.sum/uint8 4K vs four bare loads", query_bytes, four_k, 3840, 0.75);
TABLE_RACE("table.sum/uint8 8192x8192 vs four bare loads", query_bytes, {8192, 8192}, 4096, 0.75);
TABLE_RACE("table.sum/uint16 1080p vs four bare doubles", query_words, full_hd, 1920, 0);
TABLE_RACE("table.sum/float 1080p to 64x64 vs four bare doubles", query_floats, full_hd, 64, 0);
TABLE_RACE("table.sum/float 1080p vs four bare doubles", query_floats, full_hd, 1920, 0);

}  // namespace
