// Reads a task of TPS, the IOI's Task Preparation System: its working layout, or its export for
// CMS.
#pragma once

#include "package/read_options.hpp"

namespace judge::package {

bool is_tps_task(const fs::path& folder);

Problem read_tps_task(const ProblemFolder& folder, const ReadOptions& options);

}  // namespace judge::package
