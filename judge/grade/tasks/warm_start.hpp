// Decides whether a submission is forked from a running interpreter, and says so if it was not.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

/// Why this program cannot be forked in any sandbox, if it cannot.
std::string objection_to_warm_start(const Runnable& submission);

/// If the job was to have a warm start, and this run of it had none.
void warn_of_cold_start(const TestJob& job, const exec::Outcome& outcome, Strings& warnings);

}  // namespace judge::grade
