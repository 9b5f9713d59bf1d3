// Decides whether a Python function test may be forked from a running interpreter.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

/// `command` ends in the paths of the driver and of the source. It is left as it is if a warm start
/// could change the verdict.
void allow_warm_start(const TestJob& job, const Bytes& driver, exec::Command& command);

}  // namespace judge::grade
