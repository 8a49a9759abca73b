// Every search for a tiling can be paused: resume(pause_at) runs until the budget has spent so many
// steps in all.
#pragma once

namespace gridalg::detail::tiling::search {

enum class search_outcome { found, exhausted, paused };

}  // namespace gridalg::detail::tiling::search
