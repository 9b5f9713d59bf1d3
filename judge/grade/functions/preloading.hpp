// Decides whether Python test code may be forked from an interpreter that has loaded the driver and
// some common modules. That needs no --warm-start.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

/// `command` ends in the paths of the driver and of the source. It is left as it is if that could
/// change the verdict.
void allow_preloading(const TestJob& job, const Bytes& driver, exec::Command& command);

}  // namespace judge::grade
