#include "grade/grade.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "check/excerpt.hpp"
#include "exec/describe.hpp"
#include "grade/debugging.hpp"
#include "grade/functions/shared_process.hpp"
#include "grade/run_outcome.hpp"
#include "grade/schedule.hpp"
#include "grade/scoring/scoring.hpp"
#include "grade/source_texts.hpp"
#include "grade/warnings.hpp"

namespace judge::grade {
namespace {

Message with_errors(const std::string& failure, const exec::Outcome& outcome) {
    return for_anyone(failure) + for_jury("\n" + check::excerpt_errors(outcome));
}

Scorer scorer_of(const PreparedProblem& problem, exec::Runner& runner) {
    return [&problem, &runner](const Strings& flags, const std::string& input) {
        const check::Checker scorer = as_checker(*problem.programs().scorer, problem, nullptr);
        const exec::Outcome outcome = runner.run({.program = scorer.program,
                                                  .arguments = flags,
                                                  .limits = scorer.limits,
                                                  .input = Bytes(input),
                                                  .work_dir = {{scorer.companions}}});
        if (outcome.succeeded()) return std::string(outcome.read_output().view());
        throw JudgeError(
            with_errors("the grader " + exec::describe(outcome, scorer.limits), outcome));
    };
}

// A submission that crashed on every test that it met may never have been started.
void rule_out_broken_runtime(const Problem& problem, const toolchain::Language& language,
                             const Verdict& verdict, Context& context) {
    const auto crashed_or_skipped = [](const TestResult& test) {
        return (test.status == Status::rte && !test.source_compiled) || test.status == Status::skip;
    };
    if (language.example.empty() ||
        !std::all_of(verdict.tests.begin(), verdict.tests.end(), crashed_or_skipped)) {
        return;
    }
    const toolchain::Build example = context.compiler().build_example(
        language, submission_build_options(problem, context.cache(), verdict.debug));
    const exec::RunLimits limits = submission_limits(verdict.limits);
    const exec::Outcome outcome =
        context.runner().run({.program = example.program, .limits = limits});
    if (outcome.succeeded() || outcome.stop != exec::Stop::none) return;
    throw JudgeError(with_errors("this host's toolchain is broken: a sound " + language.name +
                                     " program " + (verdict.debug ? "with run-time checks " : "") +
                                     exec::describe(outcome, limits),
                                 outcome));
}

void run_tests(const PreparedProblem& problem, const Runnable& submission, const Options& options,
               Context& context, Verdict& verdict) {
    if (options.in_place_of_scoring) return options.in_place_of_scoring(verdict);
    const exec::RunLimits limits = submission_limits(verdict.limits);
    SharedProcess shared;
    const auto run = [&](std::size_t test, const exec::Cancellation& cancellation) {
        return options.runner({problem, problem.tests[test], submission, limits, context,
                               cancellation, options.excerpted, nullptr, &shared});
    };
    const bool in_turn = options.on_one_worker || traits_of(problem.task).shares_a_process;
    Schedule schedule(in_turn ? 1 : context.pool().workers_for(problem.tests.size()),
                      find_duplicates(problem), run);
    score_submission(problem, schedule, options.around_scorer(scorer_of(problem, context.runner())),
                     options.all_tests, verdict);
}

// A program that is judged as it runs may be rejected before it has been read to its end.
bool ever_ended_properly(const Problem& problem, const Verdict& verdict) {
    const bool is_checked_afterwards = traits_of(problem.task).has_model_outputs;
    return std::ranges::any_of(verdict.tests, [=](const TestResult& test) {
        if (test.source_compiled) return true;
        return test.exit_code == 0 &&
               (test.status == Status::ac || (test.status == Status::wa && is_checked_afterwards));
    });
}

void compile_and_run(const PreparedProblem& problem, const Source& source, const Options& options,
                     Context& context, Verdict& verdict) {
    const auto unchecked = options.check_syntax_last && !options.debug
                               ? stage_unchecked(problem, source, context)
                               : std::nullopt;
    if (unchecked) {
        verdict.compile = unchecked->result;
        run_tests(problem, *unchecked, options, context, verdict);
        if (ever_ended_properly(problem, verdict)) return;
    }
    const Runnable submission = options.built != nullptr
                                    ? *options.built
                                    : build_submission(problem, source, context, options.debug);
    verdict.compile = submission.result;
    verdict.entry_point = submission.entry_point;
    verdict.warnings = submission.warnings;
    if (!submission.result.ok) {
        list_as_skipped(problem, verdict);
        verdict.status = Status::ce;
        verdict.message = for_anyone(escape_text("the submission " + submission.failure));
        const bool has_points =
            problem.scores_tests || (problem.scored && !problem.lower_is_better);
        if (has_points && !problem.tests_left_out) verdict.score = 0;
        return;
    }
    if (!unchecked) run_tests(problem, submission, options, context, verdict);
    rule_out_broken_runtime(problem, *submission.language, verdict, context);
}

}  // namespace

Verdict grade(const PreparedProblem& problem, const Source& source, const Options& options,
              Context& context) {
    const toolchain::Language& language = language_of(source, problem, context.compiler());
    Verdict verdict{
        .problem = escape_line(problem.id),
        .submission = escape_line(source.name),
        .language = language.code,
        .limits = options.debug ? widened_for_debugging(problem.limits) : problem.limits,
        .debug = options.debug,
        .warm_start = problem.warm_start,
        .tests_left_out = problem.tests_left_out,
        .borrows_code = !source.borrowed.empty()};
    if (options.with_sources) verdict.sources = source_texts(source, language.extensions);
    list_as_skipped(problem, verdict);
    const sandbox::Ready& isolation = context.runner().isolation();
    verdict.isolation = {name_of(isolation.confinement), name_of(isolation.accounting)};
    try {
        problem.require_sound();
        compile_and_run(problem, source, options, context, verdict);
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        verdict.status = Status::je;
        verdict.our_fault = problem.faults().empty();
        verdict.score.reset();
        verdict.message = message_of(error).map(escape_text);
        verdict.deciding_test.reset();
    }
    for (TestResult& test : verdict.tests) {
        if (test.crash) quote_crashed_line(source, *test.crash);
        const bool is_flawless = test.status == Status::ac && !test.lost_points();
        if (is_flawless && options.excerpted != Excerpted::all) test.excerpts.reset();
    }
    verdict.warnings = gather_warnings(problem, source, verdict);
    if (source.is_entry_point_stated && !language.takes_entry_point()) {
        verdict.warnings.push_back(escape_line("the entry point is ignored, as a program in " +
                                               language.name + " takes none."));
    }
    if (options.debug && !language.has_checks()) {
        verdict.warnings.push_back(
            escape_line("--debug only widened the limits, as languages.yaml gives " +
                        language.code + " no run-time checks, or no command that takes them."));
    }
    return verdict;
}

}  // namespace judge::grade
