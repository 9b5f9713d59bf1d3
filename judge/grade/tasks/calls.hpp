// Calls a submission's function, and compares the result outside the sandbox.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

Execution execute(const CallsTask& task, const TestJob& job, const check::Case& data);
Checked check_execution(const CallsTask& task, const TestJob& job, const check::Case& data,
                        const Execution& execution);
check::Judgement check_fixed_output(const CallsTask& task, const PreparedProblem& problem,
                                    const Test& test, const check::Case& data, const Bytes& output,
                                    Context& context);

}  // namespace judge::grade
