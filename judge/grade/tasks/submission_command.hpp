// The command that runs a submission on a test, as far as all task types agree on it.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

/// It has no input yet. It has a `work_dir` if `needs_work_dir` is set, or the test calls for one.
exec::Command submission_command(const TestJob& job, const check::Case& data, bool needs_work_dir);

}  // namespace judge::grade
