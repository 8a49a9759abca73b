// The heat equation on a sea that wraps east to west, shared among MPI ranks.
//
// Every rank works out the same partition and the same plan of copies, so none has to be sent. Each
// cell is updated by the same sum wherever it lies, so any number of ranks gives the same bits.
#include <algorithm>
#include <cmath>
#include <gridalg/grid.hpp>
#include <gridalg/partition/balance.hpp>
#include <gridalg/partition/halo_plan.hpp>
#include <gridalg/partition/rebalance.hpp>
#include <iomanip>
#include <mpi.h>
#include <span>
#include <vector>
#include "arguments.hpp"
#include "program.hpp"

using namespace gridalg;

constexpr const char* help = R"(Usage: heat [STEPS]

Run it under mpirun, on any number of ranks. Heat spreads through a sea for STEPS steps, 200 by
default. Halfway, the north freezes and the ranks share out the open water again. Prints the last
temperatures as CSV, and the balance on standard error.
)";

constexpr shape globe{90, 180};

/// Two continents, one of which lies across the date line.
grid<bool> open_water(index_t frozen_rows) {
  grid<bool> sea(globe);
  for (index_t row = frozen_rows; row < globe.rows; ++row) {
    for (index_t col = 0; col < globe.cols; ++col) {
      const auto is_within = [&](cell centre, index_t radius) {
        const index_t apart = std::abs(col - centre.col);
        const index_t east = std::min(apart, globe.cols - apart);
        return (row - centre.row) * (row - centre.row) + east * east < radius * radius;
      };
      sea(row, col) = !is_within({30, 5}, 22) && !is_within({55, 100}, 28);
    }
  }
  return sea;
}

/// A rank's part and the halo round it, addressed as on the globe.
struct patch {
  rect part;
  grid<double> cells{part.rows + 2, part.cols + 2};

  double& operator()(index_t row, index_t col) {
    return cells(row - part.row + 1, col - part.col + 1);
  }
};

template <class Use>
void for_each_cell(const rect& area, Use use) {
  for (index_t row = area.row; row < area.row + area.rows; ++row) {
    for (index_t col = area.col; col < area.col + area.cols; ++col) use(row, col);
  }
}

/// Two ranks list the copies between them in the same order, so their messages pair up.
void exchange(std::span<const halo_copy> copies, int rank, patch& from, patch& to) {
  std::vector<std::vector<double>> sent;
  std::vector<MPI_Request> requests;
  for (const halo_copy& copy : copies) {
    if (copy.from != rank) continue;
    std::vector<double>& values = sent.emplace_back();
    for_each_cell(copy.source, [&](index_t row, index_t col) { values.push_back(from(row, col)); });
    MPI_Isend(values.data(), static_cast<int>(values.size()), MPI_DOUBLE, static_cast<int>(copy.to),
              0, MPI_COMM_WORLD, &requests.emplace_back());
  }
  for (const halo_copy& copy : copies) {
    if (copy.to != rank) continue;
    std::vector<double> values(static_cast<std::size_t>(copy.target.rows * copy.target.cols));
    MPI_Recv(values.data(), static_cast<int>(values.size()), MPI_DOUBLE,
             static_cast<int>(copy.from), 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    const double* next = values.data();
    for_each_cell(copy.target, [&](index_t row, index_t col) { to(row, col) = *next++; });
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
}

/// Takes the temperatures from one partition to another.
patch migrated(patch& heat, std::span<const rect> before, std::span<const rect> after, int rank) {
  std::vector<halo_copy> copies;
  for (index_t from = 0; const rect& a : before) {
    for (index_t to = 0; const rect& b : after) {
      const cell first{std::max(a.row, b.row), std::max(a.col, b.col)};
      const rect both{first.row, first.col, std::min(a.row + a.rows, b.row + b.rows) - first.row,
                      std::min(a.col + a.cols, b.col + b.cols) - first.col};
      if (both.rows > 0 && both.cols > 0) copies.push_back({from, to, both, both});
      ++to;
    }
    ++from;
  }
  patch moved{after[static_cast<std::size_t>(rank)]};
  exchange(copies, rank, heat, moved);
  return moved;
}

/// Explicit steps of the nine-point Laplacian. No heat crosses a coast.
void diffuse(patch& heat, const grid<bool>& sea, std::span<const rect> parts, int rank,
             index_t steps) {
  const std::vector<halo_copy> halos = halo_plan(globe, parts, {.wrap_cols = true});
  for (patch next = heat; steps > 0; --steps, std::swap(heat, next)) {
    exchange(halos, rank, heat, heat);
    for_each_cell(heat.part, [&](index_t row, index_t col) {
      if (!sea(row, col)) return;
      double flow = 0;
      for_each_cell({row - 1, col - 1, 3, 3}, [&](index_t r, index_t c) {
        if (r >= 0 && r < globe.rows && sea(r, (c + globe.cols) % globe.cols))
          flow += (r == row || c == col ? 4 : 1) * (heat(r, c) - heat(row, col));
      });
      next(row, col) = heat(row, col) + flow / 32;
    });
  }
}

void simulate(index_t steps, int rank, int ranks) {
  const grid<bool> summer = open_water(0);
  const auto first = balance(summer, ranks, {.max_aspect = 4});
  patch heat{first.parts[static_cast<std::size_t>(rank)]};
  for_each_cell(heat.part, [&](index_t row, index_t col) {
    heat(row, col) =
        summer(row, col) ? static_cast<double>(row * (globe.rows - row) + 3 * col) / 100 : 0;
  });
  diffuse(heat, summer, first.parts, rank, steps / 2);

  const grid<bool> winter = open_water(globe.rows / 6);
  const auto second = rebalance(winter, first.parts, {.max_aspect = 4});
  heat = migrated(heat, first.parts, second.parts, rank);
  diffuse(heat, winter, second.parts, rank, steps - steps / 2);

  std::vector<rect> gathered(static_cast<std::size_t>(ranks));
  gathered[0] = bounds_of(winter);
  heat = migrated(heat, second.parts, gathered, rank);
  if (rank != 0) return;
  std::cerr << "the busiest rank has " << first.max_load << " cells of water, and after moving "
            << second.moved << " has " << second.max_load << '\n';
  for_each_cell(heat.part, [&](index_t row, index_t col) {
    std::cout << std::setprecision(17) << heat(row, col) << (col + 1 < globe.cols ? ',' : '\n');
  });
}

int main(int argc, char** argv) {
  return example::run(argc, argv, help, [](const auto& words) {
    const auto rest = example::arguments(words).rest(0, 1);
    const index_t steps = rest.empty() ? 200 : example::parse_number<index_t>(rest[0], "STEPS");
    if (steps < 0) throw std::runtime_error("STEPS must be at least 0");
    int rank = 0;
    int ranks = 0;
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    simulate(steps, rank, ranks);
    MPI_Finalize();
  });
}
