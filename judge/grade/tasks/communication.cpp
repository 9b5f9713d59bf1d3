#include "grade/tasks/communication.hpp"

#include <deque>

#include "check/manager.hpp"
#include "grade/run_outcome.hpp"
#include "grade/tasks/fifo_pair.hpp"
#include "grade/tasks/managed_run.hpp"

namespace judge::grade {
namespace {

bool is_for_the_checker(const CommunicationTask& task, const check::Judgement& of_manager) {
    return task.output_is_checked && of_manager.result.status == Status::ac;
}

// Against processes that each say `said` and end, whatever they are told.
check::Judgement run_manager_alone(const CommunicationTask& task, const PreparedProblem& problem,
                                   const check::Case& data, std::string_view said,
                                   Context& context) {
    constexpr std::size_t most_said = 16 * kib;
    std::deque<FifoPair> pairs;
    std::vector<fs::path> paths;
    for (std::size_t index = 0; index < task.processes; ++index) {
        FifoPair& pair = pairs.emplace_back(context.cache().temp_folder(), true);
        pair.to_manager().fill(said.substr(0, most_said));
        pair.release();
        for (const exec::Fifo* fifo : pair.both()) paths.push_back(fifo->path());
    }
    const check::Checker manager = as_manager(task, problem, problem.limits.time);
    const auto process = check::start_manager(manager, task, data, paths, context.runner());
    while (!process->ended_within(std::chrono::milliseconds(1))) {
        for (FifoPair& pair : pairs) {
            for (const exec::Fifo* fifo : pair.both()) {
                fifo->admit_reader();
                // Whichever it writes to, only that one can hold more than we put there.
                if (fifo->unread_bytes() > most_said) fifo->discard();
            }
        }
    }
    return check::read_manager(manager, task, process->finish());
}

}  // namespace

Execution execute(const CommunicationTask& task, const TestJob& job, const check::Case& data) {
    return run_managed(task, job, data);
}

Checked check_execution(const CommunicationTask& task, const TestJob& job, const check::Case& data,
                        const Execution& execution) {
    const check::Judgement& manager = execution.judgement.value();
    if (!is_for_the_checker(task, manager)) return {manager};
    Checked checked = check_output(job.problem, job.test, data, execution.output, &job.submission,
                                   job.context.runner(), job.cancellation.fd());
    if (checked.result.status == Status::wa || execution.outcome.succeeded()) return checked;
    checked.result = interpret_run({execution.outcome, job.limits, job.submission});
    checked.result.message = joined(checked.result.message, "; ", for_anyone(execution.hint));
    return checked;
}

check::Judgement check_fixed_output(const CommunicationTask& task, const PreparedProblem& problem,
                                    const Test& test, const check::Case& data, const Bytes& output,
                                    Context& context) {
    check::Judgement manager = run_manager_alone(task, problem, data, output.view(), context);
    if (!is_for_the_checker(task, manager)) return manager;
    return {check_output(problem, test, data, manager.record, nullptr, context.runner()).result};
}

}  // namespace judge::grade
