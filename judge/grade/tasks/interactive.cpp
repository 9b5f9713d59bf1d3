#include "grade/tasks/interactive.hpp"

#include "grade/tasks/interaction.hpp"

namespace judge::grade {
namespace {

bool is_final(const check::Judgement& of_interactor, const Problem& problem) {
    return of_interactor.result.status != Status::ac || problem.checkers.empty();
}

}  // namespace

Execution execute(const InteractiveTask& /*task*/, const TestJob& job, const check::Case& data) {
    Execution execution = interact(job, data);
    if (execution.outcome.stop == exec::Stop::wall_time)
        execution.hint = "does it flush its output before it waits for a reply?";
    return execution;
}

Checked check_execution(const InteractiveTask& /*task*/, const TestJob& job,
                        const check::Case& data, const Execution& execution) {
    check::Judgement interactor = execution.judgement.value();
    settle_score(job.problem, job.test, interactor.result);
    if (is_final(interactor, job.problem)) return {interactor};
    Checked checked = check_output(job.problem, job.test, data, execution.output, &job.submission,
                                   job.context.runner(), job.cancellation.fd());
    if (interactor.result.score && checked.result.status == Status::ac && !checked.result.score)
        checked.result = interactor.result;
    return checked;
}

check::Judgement check_fixed_output(const InteractiveTask& /*task*/, const PreparedProblem& problem,
                                    const Test& test, const check::Case& data, const Bytes& output,
                                    Context& context) {
    check::Judgement interactor =
        check::run_interactor(as_checker(problem.programs().of_task.at(0), problem, nullptr), data,
                              output, context.runner());
    settle_score(problem, test, interactor.result);
    if (is_final(interactor, problem)) return interactor;
    Checked checked =
        check_output(problem, test, data, interactor.record, nullptr, context.runner());
    return {std::move(checked.result), std::move(checked.next_input)};
}

}  // namespace judge::grade
