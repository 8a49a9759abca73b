#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/sort.hpp>
#include <gridalg/detail/state_table.hpp>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>
#include "support/property.hpp"

using namespace gridalg;

namespace {

template <class T, class Make>
void check_acts_as_a_vector(Make make) {
  auto random = support::seeded(1);
  const limits none;
  detail::budget work(none);
  {
    detail::metered_vector<T> ours(work);
    std::vector<T> theirs;
    for (int step = 0; step < 2000; ++step) {
      const T item = make(random.between<int>(0, 3));
      const auto size = random.between<std::size_t>(0, 40);
      const auto choice = random.between<int>(0, 5);
      CAPTURE(step, choice);
      if (choice == 0) {
        ours.resize(size);
        theirs.resize(size);
      } else if (choice == 1) {
        ours.resize(size, item);
        theirs.resize(size, item);
      } else if (choice == 2) {
        ours.erase_if([&](const T& other) { return other == item; });
        std::erase(theirs, item);
      } else if (choice == 3) {
        const std::vector<T> more(size, item);
        ours.append(more);
        theirs.insert(theirs.end(), more.begin(), more.end());
      } else if (choice == 4) {
        ours = detail::metered_vector<T>(ours);
      } else {
        ours.push_back(ours.empty() ? item : ours.front());
        theirs.push_back(theirs.empty() ? item : theirs.front());
      }
      REQUIRE(std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end()));
    }
  }
  CHECK(work.bytes_left() == none.memory);
}

}  // namespace

TEST_CASE("a metered vector acts as a std::vector, and gives back its memory") {
  check_acts_as_a_vector<int>([](int number) { return number; });
  check_acts_as_a_vector<std::string>(
      [](int number) { return std::string(30, static_cast<char>('a' + number)); });
}

TEST_CASE("filling much memory looks at the clock") {
  const limits cancelled{.on_progress = [](const progress&) { return false; }};
  for (const int value : {0, 7}) {
    detail::budget work(cancelled);
    detail::metered_vector<int> items(work);
    CHECK_THROWS_AS(value == 0 ? items.resize(1 << 20) : items.resize(1 << 20, value),
                    limit_exceeded);
    CHECK_NOTHROW(items.resize(1 << 20));  // once stopped, so that a result can be handed over
  }
}

TEST_CASE("a state table numbers distinct states as they come") {
  auto random = support::seeded(2);
  const limits none;
  detail::budget work(none);
  detail::state_table table(work);
  std::map<std::pair<index_t, std::vector<std::uint64_t>>, std::size_t> numbers;
  for (int step = 0; step < 5000; ++step) {
    const index_t label = random.between(-1, 3);
    std::vector<std::uint64_t> words(random.between<std::size_t>(0, 4));
    for (std::uint64_t& word : words) word = random.between<std::uint64_t>(0, 3) << 62;
    const detail::state_table::key state(label, words.data(), words.size());
    const auto [known, is_new] = numbers.try_emplace({label, words}, numbers.size());
    REQUIRE(table.contains(state) == !is_new);
    const auto entry = table.insert(state);
    REQUIRE(entry.is_new == is_new);
    REQUIRE(entry.number == known->second);
  }
}

TEST_CASE("states spread over a table's slots, whichever of their bits differ") {
  constexpr std::uint64_t states = 4096;
  for (int shift = 0; shift <= 52; ++shift) {
    std::set<std::uint64_t> slots;
    for (std::uint64_t bits = 0; bits < states; ++bits) {
      const std::uint64_t word = bits << shift;
      slots.insert(detail::state_table::key(0, &word, 1).hash() % (2 * states));
    }
    CAPTURE(shift);
    CHECK(slots.size() > states * 2 / 3);  // chance gives 79%
  }
}

TEST_CASE("select_key finds what a sort puts at an index") {
  auto random = support::seeded(3);
  const limits none;
  detail::budget work(none);
  for (int round = 0; round < 300; ++round) {
    const auto given =
        random.grid<std::int64_t>({1, random.between(1, 60)}, -5, round % 2 == 0 ? 5 : 500);
    support::check_on(given, [&](const grid<std::int64_t>& keys) {
      grid<std::int64_t> sorted = keys;
      grid<std::int64_t> spoilt = keys;
      std::sort(sorted.begin(), sorted.end());
      const index_t index = round % keys.cols();
      const auto found = select_key(spoilt.data(), static_cast<std::size_t>(keys.cols()),
                                    static_cast<std::size_t>(index), work);
      EXPECT(found.key == sorted(0, index));
      EXPECT(static_cast<index_t>(found.equal_before) ==
             std::count(sorted.begin(), sorted.begin() + index, found.key));
    });
  }
}
