// Checks the answer files of an output-only task.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

Execution execute(const OutputOnlyTask& task, const TestJob& job, const check::Case& data);
Checked check_execution(const OutputOnlyTask& task, const TestJob& job, const check::Case& data,
                        const Execution& execution);
check::Judgement check_fixed_output(const OutputOnlyTask& task, const PreparedProblem& problem,
                                    const Test& test, const check::Case& data, const Bytes& output,
                                    Context& context);

}  // namespace judge::grade
