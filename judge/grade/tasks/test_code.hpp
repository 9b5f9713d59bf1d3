// Runs a submission's test code after it, and reads how that ended.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

Execution execute(const TestCodeTask& task, const TestJob& job, const check::Case& data);
Checked check_execution(const TestCodeTask& task, const TestJob& job, const check::Case& data,
                        const Execution& execution);
check::Judgement check_fixed_output(const TestCodeTask& task, const PreparedProblem& problem,
                                    const Test& test, const check::Case& data, const Bytes& output,
                                    Context& context);

}  // namespace judge::grade
