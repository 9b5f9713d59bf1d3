#include "grade/pass.hpp"

#include "grade/run_outcome.hpp"
#include "grade/tasks/warm_start.hpp"

namespace judge::grade {
namespace {

// What a test is worth is known only later, so any score of a checker's may have lost points.
bool wants_excerpts(const TestJob& job, const TestResult& result) {
    if (job.excerpted != Excerpted::failed) return job.excerpted == Excerpted::all;
    if (result.status != Status::ac) return true;
    if (job.problem.outcomes_are_measures) return true;
    if (!result.score || (result.score_is_share && *result.score >= 1)) return false;
    // A dialogue costs another run, so it is only for a share that an all-or-nothing group rejects.
    return !traits_of(job.problem.task).has_dialogue ||
           (result.score_is_share && job.problem.protocol != Protocol::icpc);
}

}  // namespace

Pass judge_execution(const TestJob& job, const check::Case& data, const Execution& execution) {
    const EndedRun run{execution.outcome, job.limits, job.submission};
    TestResult result = interpret_run(run);
    Checked checked;
    if (result.status == Status::ac || execution.judgement) {
        checked = check_execution(job, data, execution);
        apply_check(checked.result, run, result);
    } else {
        result.message = joined(result.message, "; ", for_anyone(execution.hint));
    }
    if (traits_of(job.problem.task).has_driver) apply_report(execution.report, result);
    warn_of_cold_start(job, execution.outcome, result.warnings);
    if (wants_excerpts(job, result)) {
        // A stack trace needs more room than a message does.
        Excerpts& excerpts = result.excerpts.emplace(Excerpts{
            .input = check::excerpt_of(data.input.view()),
            .errors = check::excerpt_errors(execution.outcome, result.crash ? 4 * kib : kib)});
        check::show_fault(data.answer.view(), execution.output.view(),
                          checked.fault.value_or(check::FaultPlace{.is_exact = false}), excerpts);
    }
    return {std::move(result), std::move(checked)};
}

}  // namespace judge::grade
