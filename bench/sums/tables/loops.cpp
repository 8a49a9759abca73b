// Every table beside the textbook's.
#include <cstdint>
#include <gridalg/sums/dynamic_sum_2d.hpp>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include <gridalg/sums/rect_accumulator.hpp>
#include <gridalg/sums/variance_table.hpp>
#include "sums/tables/plain.hpp"
#include "sums/tables/support.hpp"

using namespace gridalg;
using namespace support;

namespace {

constexpr shape small_image{256, 256};
constexpr shape board{1024, 1024};
constexpr index_t any_side = 1 << 20;

template <class T>
void build(trial& trial, shape size) {
  const auto cells = noise<T>(size);
  prefix_sum_2d<T> ours;
  plain::tables<T> theirs(size);
  trial.race([&] { ours.assign(cells); }, [&] { theirs.build_sums(cells.data()); });
  trial.agree(nearly_equal(ours.sum(bounds_of(cells)), theirs.entries.back()));
}

template <class T>
void build_variances(trial& trial, shape size) {
  const auto cells = noise<T>(size);
  variance_table<T> ours;
  plain::tables<T> theirs(size);
  trial.race([&] { ours.assign(cells); }, [&] { theirs.build_sums_and_squares(cells.data()); });
  const rect whole = bounds_of(cells);
  trial.agree(nearly_equal(ours.variance(whole), theirs.variances({&whole, 1})));
}

template <class Ours, class Theirs>
void race_answers(trial& trial, const std::vector<rect>& areas, Ours query, Theirs theirs) {
  const auto ours = over_all(areas, query);
  trial.race(ours, theirs);
  trial.agree(nearly_equal(ours(), theirs()));
  trial.per("rect", std::ssize(areas));
}

template <class T>
void sums(trial& trial, shape size, index_t longest_side) {
  const auto cells = noise<T>(size);
  const prefix_sum_2d ours(cells);
  plain::tables<T> theirs(size);
  theirs.build_sums(cells.data());
  const auto areas = random_rects(size, longest_side);
  race_answers(
      trial, areas, [&](const rect& area) { return ours.sum(area); },
      [&] { return theirs.sums(areas); });
}

template <class T>
void variances(trial& trial, shape size) {
  const auto cells = noise<T>(size);
  const variance_table ours(cells);
  plain::tables<T> theirs(size);
  theirs.build_sums_and_squares(cells.data());
  const auto areas = random_rects(size, any_side);
  race_answers(
      trial, areas, [&](const rect& area) { return ours.variance(area); },
      [&] { return theirs.variances(areas); });
}

enum class call { assign, add, sum };

template <class T>
void changing(trial& trial, call timed) {
  const auto cells = noise<T>(board);
  dynamic_sum_2d ours(cells);
  plain::tables<T> theirs(board);
  theirs.build_fenwick_tree(cells.data());
  const auto areas = random_rects(board, any_side, 1 << 14);
  const auto our_sums = over_all(areas, [&](const rect& area) { return ours.sum(area); });
  const auto their_sums = [&] { return theirs.fenwick_sums(areas); };
  // Up and down again, so that the two agree however often each runs.
  const auto our_adds = [&] {
    for (const int change : {1, -1}) {
      for (const rect& area : areas) ours.add({area.row, area.col}, change);
    }
  };
  const auto their_adds = [&] {
    for (const int change : {1, -1}) theirs.fenwick_add(areas, change);
  };
  if (timed == call::assign) {
    trial.race([&] { ours.assign(cells); }, [&] { theirs.build_fenwick_tree(cells.data()); });
  } else if (timed == call::add) {
    trial.race(our_adds, their_adds);
  } else {
    trial.race(our_sums, their_sums);
  }
  trial.agree(nearly_equal(our_sums(), their_sums()));
}

/// An accumulator has no way to keep its memory, so only our side allocates.
template <class T>
void additions(trial& trial, shape size, std::size_t count) {
  const auto areas = random_rects(size, any_side, count);
  const auto values = noise<T>({1, std::ssize(areas)});
  const auto ours = [&] {
    rect_accumulator<T> added(size);
    for (index_t i = 0; const rect& area : areas) added.add(area, values(0, i++));
    return added.totals();
  };
  plain::tables<T> theirs(size);
  grid<typename plain::tables<T>::entry> totals(size);
  trial.race(ours, [&] { theirs.accumulate(areas, values.data(), totals.data()); });
  trial.agree(nearly_equal(ours()(100, 200), totals(100, 200)));
}

void add_builds() {
  const auto name = [](const char* work) {
    return concat("prefix_sum_2d.assign/", work, " vs a plain loop");
  };
  add_row(name("uint8 8x8"), build<std::uint8_t>, {8, 8});
  add_row(name("uint8 1000000x3"), build<std::uint8_t>, {1'000'000, 3});
  add_row(name("uint8 1x10000000"), build<std::uint8_t>, {1, 10'000'000});
  add_row(name("int32 1080p"), build<std::int32_t>, full_hd);
  add_row(name("int64 1080p"), build<std::int64_t>, full_hd);
  add_row(name("float 8x8"), build<float>, {8, 8});
  add_row(name("float 1000000x3"), build<float>, {1'000'000, 3});
  add_row(name("float 1080p"), build<float>, full_hd);
  add_row(name("double 1080p"), build<double>, full_hd);
  add_row("variance_table.assign/float 1080p vs a plain loop", build_variances<float>, full_hd);
  add_row("variance_table.assign/double 1080p vs a plain loop", build_variances<double>, full_hd);
}

void add_queries() {
  const auto sum = [](const char* work) {
    return concat("prefix_sum_2d.sum/", work, " vs four bare loads");
  };
  add_row(sum("uint8 256x256"), sums<std::uint8_t>, small_image, any_side);
  add_row(sum("uint8 1080p"), sums<std::uint8_t>, full_hd, any_side);
  add_row(sum("uint16 1080p"), sums<std::uint16_t>, full_hd, any_side);
  add_row(sum("int64 1080p"), sums<std::int64_t>, full_hd, any_side);
  add_row(sum("float 1080p, rects up to 64x64"), sums<float>, full_hd, 64);
  add_row(sum("float 1080p"), sums<float>, full_hd, any_side);
  add_row(sum("double 256x256"), sums<double>, small_image, any_side);
  add_row(sum("double 1080p"), sums<double>, full_hd, any_side);

  const auto variance = [](const char* work) {
    return concat("variance_table.variance/", work, " vs eight bare loads");
  };
  add_row(variance("uint8 1080p"), variances<std::uint8_t>, full_hd);
  add_row(variance("float 256x256"), variances<float>, small_image);
  add_row(variance("float 1080p"), variances<float>, full_hd);
  add_row(variance("double 256x256"), variances<double>, small_image);
  add_row(variance("double 1080p"), variances<double>, full_hd);
}

template <class T>
void add_updates(const char* type) {
  const auto tree = [&](const char* member) {
    return concat("dynamic_sum_2d.", member, "/", type, " 1024x1024 vs a Fenwick tree");
  };
  add_row(tree("assign"), changing<T>, call::assign);
  add_row(tree("add"), changing<T>, call::add);
  add_row(tree("sum"), changing<T>, call::sum);
  const auto marks = [&](const char* work) {
    return concat("rect_accumulator/", type, ", ", work, " vs a difference array");
  };
  add_row(marks("65536 rects on 1024x1024"), additions<T>, board, 1 << 16);
  add_row(marks("a million rects on 256x256"), additions<T>, small_image, 1'000'000);
}

const support::rows rows([] {
  add_builds();
  add_queries();
  add_updates<std::int32_t>("int32");
  add_updates<double>("double");
});

}  // namespace
