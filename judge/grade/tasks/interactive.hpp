// Runs a submission to an interactive task.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

Execution execute(const InteractiveTask& task, const TestJob& job, const check::Case& data);
Checked check_execution(const InteractiveTask& task, const TestJob& job, const check::Case& data,
                        const Execution& execution);
check::Judgement check_fixed_output(const InteractiveTask& task, const PreparedProblem& problem,
                                    const Test& test, const check::Case& data, const Bytes& output,
                                    Context& context);

}  // namespace judge::grade
