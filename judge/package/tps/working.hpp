// TPS's working layout, with subtasks.json, solutions.json and gen/data.
#pragma once

#include "package/tps/common.hpp"

namespace judge::package {

/// `settings` is problem.json.
Problem read_working_layout(const TaskFolder& folder, const Yaml& settings, Reading reading);

}  // namespace judge::package
