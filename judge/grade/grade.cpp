#include "grade/grade.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "check/excerpt.hpp"
#include "grade/checking.hpp"
#include "grade/run_outcome.hpp"
#include "grade/schedule.hpp"
#include "grade/scoring/scoring.hpp"
#include "grade/warnings.hpp"
#include "sandbox/client/describe.hpp"

namespace judge::grade {
namespace {

// The workers' own sandboxes are busy running tests ahead, so the scorer has one to itself.
Scorer scorer_of(const ReadyProblem& problem, Worker& worker) {
    return [&problem, &worker](const Strings& flags, const std::string& input) {
        const check::Checker scorer = as_checker(*problem.built_scorer, problem, nullptr);
        sandbox::Sandbox& box = worker.scorer_box();
        sandbox::load_in_work_dir(box, scorer.program, {.input = Bytes(input)},
                                  {scorer.companions});
        const sandbox::Outcome outcome = box.run({.arguments = flags, .limits = scorer.limits});
        if (outcome.succeeded()) return std::string(outcome.read_output().view());
        throw JudgeError("the grader " + sandbox::describe(outcome, scorer.limits) + "\n" +
                         check::excerpt_ends(outcome.read_errors().view()));
    };
}

// A submission that crashed on every test that it met may never have been started.
void rule_out_broken_runtime(const Problem& problem, const toolchain::Language& language,
                             const Verdict& verdict, Context& context, sandbox::Sandbox& box) {
    const auto crashed_or_skipped = [](const TestResult& test) {
        return test.status == Status::rte || test.status == Status::skip;
    };
    if (language.example.empty() ||
        !std::all_of(verdict.tests.begin(), verdict.tests.end(), crashed_or_skipped)) {
        return;
    }
    const toolchain::Build example = context.compiler().build_example(
        language, submission_build_options(problem, context.cache()), box);
    box.load(example.program);
    const sandbox::Launch launch{.limits = submission_limits(problem.limits)};
    const sandbox::Outcome outcome = box.run(launch);
    if (outcome.succeeded() || outcome.stop != sandbox::Stop::none) return;
    throw JudgeError("this host's toolchain is broken: a sound " + language.name + " program " +
                     sandbox::describe(outcome, launch.limits) + "\n" +
                     check::excerpt_ends(outcome.read_errors().view()));
}

void run_tests(const ReadyProblem& problem, const Runnable& submission, const Options& options,
               const std::vector<Worker*>& workers, Verdict& verdict) {
    const sandbox::RunLimits limits = submission_limits(problem.limits);
    Schedule schedule(
        workers, find_duplicates(problem.tests), [&](std::size_t test, Worker& worker) {
            return options.runner({problem, problem.tests[test], submission, limits, worker});
        });
    score_submission(problem, schedule, options.around_scorer(scorer_of(problem, *workers.front())),
                     options.all_tests, verdict);
}

bool ever_ended_properly(const Problem& problem, const Verdict& verdict) {
    return std::ranges::any_of(verdict.tests, [&problem](const TestResult& test) {
        return test.exit_code == 0 &&
               (test.status == Status::ac || (test.status == Status::wa && !problem.interactor));
    });
}

void compile_and_run(const ReadyProblem& problem, const Source& source, const Options& options,
                     Context& context, const std::vector<Worker*>& workers, Verdict& verdict) {
    const auto unchecked =
        options.check_syntax_last ? stage_unchecked(problem, source, context) : std::nullopt;
    if (unchecked) {
        verdict.compile = unchecked->result;
        run_tests(problem, *unchecked, options, workers, verdict);
        if (ever_ended_properly(problem, verdict)) return;
    }
    const Runnable submission = options.built != nullptr
                                    ? *options.built
                                    : build_submission(problem, source, context, *workers.front());
    verdict.compile = submission.result;
    if (!submission.result.ok) {
        list_as_skipped(problem, verdict);
        verdict.status = Status::ce;
        verdict.message = escape_text("the submission " + submission.failure);
        verdict.score =
            problem.scored && !problem.lower_is_better ? std::optional(0.0) : std::nullopt;
        return;
    }
    if (!unchecked) run_tests(problem, submission, options, workers, verdict);
    rule_out_broken_runtime(problem, *submission.language, verdict, context,
                            workers.front()->submission_box());
}

}  // namespace

Verdict grade(const ReadyProblem& problem, const Source& source, const Options& options,
              Context& context, const std::vector<Worker*>& workers) {
    Verdict verdict{.problem = escape_line(problem.id),
                    .submission = escape_line(source.name),
                    .language = language_of(source, problem, context.compiler()).code,
                    .limits = problem.limits};
    list_as_skipped(problem, verdict);
    const sandbox::Ready isolation = workers.front()->submission_box().isolation();
    verdict.isolation = {name_of(isolation.confinement), name_of(isolation.accounting)};
    try {
        if (!problem.fault.empty()) throw JudgeError(problem.fault);
        compile_and_run(problem, source, options, context, workers, verdict);
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        verdict.status = Status::je;
        verdict.our_fault = problem.fault.empty();
        verdict.score.reset();
        verdict.message = escape_text(error.what());
    }
    verdict.warnings = gather_warnings(problem, source, verdict);
    return verdict;
}

}  // namespace judge::grade
