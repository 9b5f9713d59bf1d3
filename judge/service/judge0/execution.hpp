// Runs a Judge0 submission. The result's document has Judge0's fields, with bytes in base64.
#pragma once

#include "service/judge0/languages.hpp"
#include "service/worker/task.hpp"

namespace judge::service::judge0 {

/// Throws where another try, or another host, may do better.
JobResult execute(const Task& task, const std::vector<fs::path>& hidden, TaskControl& control,
                  grade::Context& context);

}  // namespace judge::service::judge0
