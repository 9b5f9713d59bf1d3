#include "verify/strength/trials.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "grade/fair_execution.hpp"
#include "grade/pass.hpp"
#include "grade/run_outcome.hpp"
#include "grade/scoring/score.hpp"
#include "grade/test_files.hpp"
#include "grade/test_run.hpp"

namespace judge::verify {
namespace {

grade::TestJob job_for(const grade::PreparedProblem& problem, const grade::Runnable& program,
                       const Test& test, Duration time, grade::Context& context) {
    Limits limits = problem.limits;
    limits.time = time;
    return {.problem = problem,
            .test = test,
            .submission = program,
            .limits = grade::submission_limits(limits),
            .context = context,
            .excerpted = grade::Excerpted::none};
}

TestResult unless_our_fault(TestResult result) {
    if (result.our_fault) throw JudgeError(result.message);
    return result;
}

}  // namespace

TestResult Trials::grade(const grade::Runnable& program, const Test& test, Duration limit) const {
    return unless_our_fault(grade::run_test(job_for(problem_, program, test, limit, context_)));
}

TestResult Trials::screen(const grade::Runnable& program, const Test& test, Duration limit) const {
    if (problem_.checkers.empty() || problem_.most_passes > 1 ||
        !traits_of(problem_.task).has_model_outputs)
        return grade(program, test, limit);
    return unless_our_fault(problem_.files().reading([&](const grade::ReadFile& read) {
        grade::TestJob job = job_for(problem_, program, test, limit, context_);
        const check::Case data = grade::read_case(problem_, test, read);
        const grade::Execution execution = grade::execute_fairly(job, data);
        if (execution.output.view() != data.answer.view() || data.answer.view().empty())
            return grade::judge_execution(job, data, execution).result;
        return grade::interpret_run({execution.outcome, job.limits, program});
    }));
}

Answered Trials::answer(const grade::Runnable& solver, Test test) const {
    return problem_.files().reading([&](const grade::ReadFile& read) {
        grade::TestJob job = job_for(problem_, solver, test, problem_.limits.time, context_);
        const check::Case data = grade::read_case(problem_, test, read);
        const grade::Execution execution = grade::execute_fairly(job, data);
        Answered answered{
            unless_our_fault(execution.judgement
                                 ? grade::judge_execution(job, data, execution).result
                                 : grade::interpret_run({execution.outcome, job.limits, solver})),
            test};
        answered.test.given->answer = execution.output.detached();
        return answered;
    });
}

Duration Trials::short_limit(Duration original) const {
    return std::min(problem_.limits.time, 5 * original + std::chrono::milliseconds(100));
}

bool scores_worse(const Problem& problem, const CheckResult& result, const CheckResult& reference) {
    // A checker may state no score for an output that earns all of the test's points.
    const auto best = !reference.score && result.score_is_share ? 1 : reference.score;
    if (!result.score || !best) return false;
    return problem.lower_is_better ? grade::exceeds(*result.score, *best)
                                   : grade::exceeds(*best, *result.score);
}

// A judge error says nothing about the mutant, and only a full score is sure to be attainable.
bool shows_mistake(const Problem& problem, const TestResult& result, const TestResult& original) {
    if (result.status != Status::ac) return result.status != Status::je;
    return problem.scored && result.score_is_share && original.score.value_or(1) >= 1 &&
           scores_worse(problem, result, original);
}

bool is_wrong(const TestResult& result) {
    return result.status == Status::wa || result.status == Status::rte ||
           result.status == Status::je;
}

std::string describe_result(const TestResult& result) {
    if (result.status == Status::ac)
        return "a score of " + format_number(result.score.value_or(0)) +
               " in place of the full one";
    const std::string why = shorten(first_line(result.reason().jury), 200);
    return name_of(result.status) +
           (" (" + why + (result.crash ? ": " + result.crash->reason : "") + ")");
}

}  // namespace judge::verify
