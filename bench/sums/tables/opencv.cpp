// Building tables beside cv::integral.
#include <cstdint>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include <gridalg/sums/variance_table.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>
#include "sums/tables/support.hpp"
#include "support/opencv.hpp"

using namespace gridalg;
using namespace support;

namespace {

template <class T>
constexpr int depth = sizeof(T) == 1 ? CV_32S : CV_64F;

/// Small enough that no 32-bit sum wraps.
rect probe(const cv::Mat& table) {
  return {table.rows / 2, table.cols / 3, table.rows / 4, table.cols / 2};
}

double probed_sum(const cv::Mat& table) {
  const rect area = probe(table);
  const auto corners = [&]<class Entry>(const Entry* entries) -> double {
    const Entry* top = entries + area.row * table.cols + area.col;
    const Entry* bottom = top + area.rows * table.cols;
    return bottom[area.cols] - bottom[0] - top[area.cols] + top[0];
  };
  return table.depth() == CV_32S ? corners(table.ptr<std::uint32_t>())
                                 : corners(table.ptr<double>());
}

template <class T>
void build(trial& trial, shape size) {
  auto cells = noise<T>(size);
  const cv::Mat image = as_mat(cells);
  prefix_sum_2d<T> table;
  cv::Mat sums;
  trial.race([&] { table.assign(cells); }, [&] { cv::integral(image, sums, depth<T>); });
  trial.agree(nearly_equal(table.sum(probe(sums)), probed_sum(sums)));
}

template <class T>
void build_variances(trial& trial, shape size) {
  auto cells = noise<T>(size);
  const cv::Mat image = as_mat(cells);
  variance_table<T> table;
  cv::Mat sums;
  cv::Mat squares;
  trial.race([&] { table.assign(cells); },
             [&] { cv::integral(image, sums, squares, depth<T>, CV_64F); });
  const rect area = probe(sums);
  const auto count = static_cast<double>(area.rows * area.cols);
  const double mean = probed_sum(sums) / count;
  trial.agree(nearly_equal(table.variance(area), probed_sum(squares) / count - mean * mean));
}

void build_colour(trial& trial) {
  auto samples = noise<std::uint8_t>({full_hd.rows, 3 * full_hd.cols});
  const cv::Mat image = cv::Mat(as_mat(samples)).reshape(3);
  std::vector<prefix_sum_2d<std::uint8_t>> tables(3);
  cv::Mat sums;
  const auto ours = [&] {
    for (index_t i = 0; auto& table : tables) table.assign(channel(samples, i++, 3));
  };
  trial.race(ours, [&] { cv::integral(image, sums, CV_32S); });
  cv::Mat last;
  cv::extractChannel(sums, last, 2);
  trial.agree(nearly_equal(tables[2].sum(probe(last)), probed_sum(last)));
}

const support::rows rows([] {
  const auto sums = [](const char* work) {
    return concat("prefix_sum_2d.assign/", work, " vs cv::integral");
  };
  add_row(sums("uint8 8x8"), build<std::uint8_t>, {8, 8});
  add_row(sums("uint8 256x256"), build<std::uint8_t>, {256, 256});
  add_row(sums("uint8 1001x1007"), build<std::uint8_t>, {1001, 1007});
  add_row(sums("uint8 1080p"), build<std::uint8_t>, full_hd);
  add_row(sums("uint8 4K"), build<std::uint8_t>, four_k);
  add_row(sums("uint8 8192x8192"), build<std::uint8_t>, {8192, 8192});
  add_row(sums("uint8 1080p, three channels"), build_colour);
  add_row(sums("uint16 1080p"), build<std::uint16_t>, full_hd);
  add_row(sums("float 1080p"), build<float>, full_hd);
  add_row(sums("float 4K"), build<float>, four_k);
  add_row(sums("double 1080p"), build<double>, full_hd);
  add_row(sums("double 4K"), build<double>, four_k);

  const auto variances = [](const char* work) {
    return concat("variance_table.assign/", work, " vs cv::integral");
  };
  add_row(variances("uint8 1080p"), build_variances<std::uint8_t>, full_hd);
  add_row(variances("float 1080p"), build_variances<float>, full_hd);
  add_row(variances("double 1080p"), build_variances<double>, full_hd);
});

}  // namespace
