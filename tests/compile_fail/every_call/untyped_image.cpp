// Every call that takes a grid, one to a line. With MISTAKE, each gets a cv::Mat and must give the
// advice to use view_as. A compiler gives it once for each type, so each line has a type of its
// own.
#include <gridalg/gridalg.hpp>
#include <gridalg/opencv.hpp>
#include <vector>

using namespace gridalg;

#ifdef MISTAKE
template <int Line>
struct image : cv::Mat {};
template <int Line>
image<Line>& image_on();
#define IMAGE image_on<__LINE__>()
#define MASK IMAGE
#else
#define IMAGE cells
#define MASK mask
#endif

template <class... Results>
void use(const Results&... /*results*/) {}

void grids([[maybe_unused]] grid<int>& cells) {
  use(shape_of(IMAGE));
  use(bounds_of(IMAGE));
  use(grid(IMAGE));
  use(grid<int>(IMAGE));
  use(subgrid(IMAGE, {}));
  use(transposed(IMAGE));
  use(transformed(IMAGE, [](int value) { return value; }));
  use(transformed(IMAGE, cells, [](int a, int b) { return a + b; }));
  use(transformed(cells, IMAGE, [](int a, int b) { return a + b; }));
  use(channel(IMAGE, 0, 3));
}

void sums(grid<int>& cells, [[maybe_unused]] grid<bool>& mask, shape window) {
  use(prefix_sum_2d(IMAGE));
  use(prefix_sum_2d<int>(IMAGE));
  prefix_sum_2d(cells).assign(IMAGE);
  use(dynamic_sum_2d(IMAGE));
  use(dynamic_sum_2d<int>(IMAGE));
  dynamic_sum_2d(cells).assign(IMAGE);
  use(variance_table(IMAGE));
  use(variance_table<int>(IMAGE));
  variance_table(cells).assign(IMAGE);
  use(window_output_shape(IMAGE, window));
  use(window_sums(IMAGE, window));
  use(window_means(IMAGE, window));
  use(window_variances(IMAGE, window));
  use(window_minima(IMAGE, window));
  use(window_maxima(IMAGE, window));
  use(window_counts(IMAGE, window));
  use(window_covariances(cells, IMAGE, window));
  use(footprint(MASK));
  use(max_rect(IMAGE));
  use(min_rect(IMAGE));
  use(largest_rect(MASK));
  use(top_windows(IMAGE, window, 1));
  use(max_window(IMAGE, window));
  use(min_window(IMAGE, window, {.no_data = 0}));
  window_sums_into(IMAGE, cells, window);
  window_sums_into(cells, IMAGE, window);
  window_means_into(IMAGE, cells, window);
  window_means_into(cells, IMAGE, window);
  window_variances_into(IMAGE, cells, window);
  window_variances_into(cells, IMAGE, window);
  window_moments_into(IMAGE, cells, cells, window);
  window_moments_into(cells, IMAGE, cells, window);
  window_moments_into(cells, cells, IMAGE, window);
}

void patterns(grid<int>& cells, [[maybe_unused]] grid<bool>& mask, const pattern<int>& wanted) {
  use(pattern(IMAGE));
  use(pattern<int>(IMAGE));
  use(pattern_cost(IMAGE, wanted));
  use(cheapest_window(IMAGE, wanted, {1, 1}));
  use(cheapest_window(cells, wanted, {1, 1}, {.weights = IMAGE}));
  use(cheapest_window(cells, wanted, {1, 1}, {.ignore = MASK}));
  use(largest_window(IMAGE, wanted, 0));
  use(window_costs(IMAGE, wanted, {1, 1}));
  use(repainted(IMAGE, wanted, {}, {}));
  use(wrong_cells(IMAGE, wanted, {}, {}));
  use(best_motif(IMAGE, {1, 1}));
}

void partitions([[maybe_unused]] grid<int>& cells, [[maybe_unused]] grid<bool>& mask,
                const std::vector<rect>& parts) {
  use(best_partition(IMAGE, 2, objective::min_largest));
  use(balance(IMAGE, 2));
  use(balance_weighted(IMAGE, {1.0, 2.0}));
  use(balance_rectilinear(IMAGE, {1, 2}));
  use(rebalance(IMAGE, parts));
  use(fewest_rectangles(MASK));
  use(to_svg(IMAGE, parts));
  use(to_text(IMAGE));
}

void tilings([[maybe_unused]] grid<bool>& mask, const std::vector<piece>& pieces,
             const std::vector<placement>& placed) {
  use(count_tilings(MASK, pieces));
  use(count_tilings_by_copies(MASK, pieces, 0));
  use(count_distinct_tilings(MASK, pieces));
  use(for_each_distinct_tiling(MASK, pieces, [](auto) {}));
  use(find_tiling(MASK, pieces));
  use(cheapest_tiling(MASK, pieces));
  use(for_each_tiling(MASK, pieces, [](auto /*tiling*/) {}));
  use(tiling_sampler(MASK, pieces));
  use(max_packing(MASK, pieces));
  use(find_packing(MASK, pieces));
  use(best_lattice(MASK, {2, 2}));
  use(to_svg(MASK, placed, pieces));
  use(to_text(MASK, placed, pieces));
}
