// Reads a task in the Italian format of CMS and task-maker: task.yaml, with gen/, sol/ and check/.
#pragma once

#include "package/read_options.hpp"

namespace judge::package {

bool is_cms_task(const fs::path& folder);

Problem read_cms_task(const ProblemFolder& folder, const ReadOptions& options);

}  // namespace judge::package
