// The command that starts a submission under its driver.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

/// The driver finds `token` in a file of that name in the scratch folder, and removes it. What the
/// submission prints goes to `sink`.
exec::Command driver_command(const TestJob& job, const std::string& token, const Fd& sink);

/// For what a submission prints, which is neither kept nor limited.
Fd open_sink();

}  // namespace judge::grade
