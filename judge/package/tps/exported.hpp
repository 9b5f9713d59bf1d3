// What `tps export CMS` writes, with tests/, subtasks/ and graders/.
#pragma once

#include "package/tps/common.hpp"

namespace judge::package {

/// `settings` is problem.json.
Problem read_exported_layout(const TaskFolder& folder, const Yaml& settings, Reading reading);

}  // namespace judge::package
