#include "grade/retiming.hpp"

#include "base/log.hpp"
#include "grade/fair_execution.hpp"

namespace judge::grade {
namespace {

struct Attempt {
    Pass pass;
    /// Its output was right, and it ended in overtime.
    bool is_just_late = false;
};

// For an execution that passed the job's limit.
bool ends_alike_without_overtime(const TestJob& job, const Execution& execution, Duration allowed) {
    const exec::Outcome& outcome = execution.outcome;
    if (allowed == job.limits.cpu_time || outcome.stop == exec::Stop::cpu_time) return true;
    if (outcome.stop == exec::Stop::cancelled && !execution.judgement) return true;
    // The times of several processes are added up only if none has failed.
    return execution.own_cpu_time && *execution.own_cpu_time <= job.limits.cpu_time;
}

Attempt attempt(const TestJob& job, const check::Case& data, Duration allowed, Company company) {
    TestJob as_run = job;
    as_run.limits.cpu_time = allowed;
    Execution execution = execute_fairly(as_run, data, company);
    as_run.limits.cpu_time = job.limits.cpu_time;

    exec::Outcome& outcome = execution.outcome;
    const Duration limit = job.real_time_limit.value_or(job.limits.cpu_time);
    const bool is_in_overtime =
        outcome.cpu_time > limit && outcome.cpu_time <= with_overtime(limit);
    if (outcome.cpu_time <= job.limits.cpu_time ||
        ends_alike_without_overtime(job, execution, allowed)) {
        Pass pass = judge_execution(as_run, data, execution);
        const bool is_right = pass.result.status == Status::ac;
        return {std::move(pass), is_in_overtime && is_right};
    }
    const bool is_right =
        outcome.succeeded() && judge_execution(as_run, data, execution).result.status == Status::ac;
    outcome.stop = exec::Stop::cpu_time;
    execution.judgement.reset();
    return {judge_execution(as_run, data, execution), is_right};
}

}  // namespace

Pass run_and_retime(const TestJob& job, const check::Case& data) {
    // A second call in one process could return what the first had worked out.
    if (traits_of(job.problem.task).shares_a_process)
        return attempt(job, data, job.limits.cpu_time, Company::any).pass;

    const Duration limit = job.real_time_limit.value_or(job.limits.cpu_time);
    const Duration allowed = std::max(job.limits.cpu_time, with_overtime(limit));
    Attempt best = attempt(job, data, allowed, Company::any);
    int attempts = 1;
    for (; best.is_just_late && attempts < most_attempts; ++attempts) {
        log::debug(job.test.name + ": it was right but just too slow; timing it again");
        Attempt again = attempt(job, data, allowed, Company::none);
        // One that fails in time stands too, or a random program would get three tries at a test.
        const Duration time = again.pass.result.time;
        if (time <= limit || (again.is_just_late && time < best.pass.result.time))
            best = std::move(again);
    }
    best.pass.result.attempts = attempts;
    return std::move(best.pass);
}

}  // namespace judge::grade
