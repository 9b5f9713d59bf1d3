// Reads a task in the Italian format of CMS and task-maker: task.yaml, with gen/, sol/ and check/.
#pragma once

#include "package/read_options.hpp"
#include "package/tree.hpp"

namespace judge::package {

/// The file of its settings. task-maker writes task.yaml from task.yaml.orig.
std::optional<fs::path> find_task_yaml(const Tree& tree, const fs::path& folder);

bool is_cms_task(const fs::path& folder);

Problem read_cms_task(const ProblemFolder& folder, const ReadOptions& options);

}  // namespace judge::package
