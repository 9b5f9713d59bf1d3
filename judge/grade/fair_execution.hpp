// Keeps a busy host from deciding a verdict, without letting a submission pass for its victim.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

/// Whether a run reached its wall limit after waiting noticeably for a core.
bool may_have_been_crowded_out(const exec::RunResult& run);

/// Whether even the longest wall limit is too short to compute for the CPU limit. Takes 0.5 s.
bool host_is_overloaded();

/// Whether a run passed a limit on time, and not because of other work on the host.
bool used_up_its_time(const exec::RunResult& run, Duration cpu_limit);

/// Whether the judge's other runs may go on beside a run.
enum class Company { any, none };

/// Calls `run`, and again if other work held the program up. May raise the wall limit in `limits`.
/// The last result is `starved` only if the host is overloaded.
void run_fairly(const std::string& name, exec::RunLimits& limits, exec::RunLock& run_lock,
                const std::function<exec::RunResult&()>& run, Company company = Company::any);

/// `execute`, in that way.
Execution execute_fairly(TestJob& job, const check::Case& data, Company company = Company::any);

}  // namespace judge::grade
