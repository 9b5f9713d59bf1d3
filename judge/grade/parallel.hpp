// Shares independent tasks among the workers.
#pragma once

#include <functional>

#include "grade/workers.hpp"

namespace judge::grade {

/// Calls `task` once for each index below `count`. If one throws, no more are started, and the
/// exception comes out once the others have ended.
void run_in_parallel(Context& context, std::size_t count,
                     const std::function<void(std::size_t index, Worker& worker)>& task);

}  // namespace judge::grade
