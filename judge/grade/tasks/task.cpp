#include "grade/tasks/task.hpp"

#include "grade/tasks/batch.hpp"
#include "grade/tasks/calls.hpp"
#include "grade/tasks/communication.hpp"
#include "grade/tasks/interactive.hpp"
#include "grade/tasks/output_only.hpp"
#include "grade/tasks/test_code.hpp"

namespace judge::grade {

Execution execute(const TestJob& job, const check::Case& data) {
    return std::visit([&](const auto& task) { return execute(task, job, data); }, job.problem.task);
}

Checked check_execution(const TestJob& job, const check::Case& data, const Execution& execution) {
    return std::visit([&](const auto& task) { return check_execution(task, job, data, execution); },
                      job.problem.task);
}

check::Judgement check_fixed_output(const PreparedProblem& problem, const Test& test,
                                    const check::Case& data, const Bytes& output,
                                    Context& context) {
    const auto check = [&](const auto& task) {
        return check_fixed_output(task, problem, test, data, output, context);
    };
    return std::visit(check, problem.task);
}

}  // namespace judge::grade
