#include "service/worker/grading.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "grade/grade.hpp"
#include "prepare/prepare.hpp"
#include "prepare/run_program.hpp"
#include "service/storage/description.hpp"
#include "service/storage/details.hpp"

namespace judge::service {
namespace {

void throw_if_our_fault(const Verdict& verdict) {
    const bool may_pass =
        verdict.our_fault || std::ranges::any_of(verdict.tests, &TestResult::our_fault);
    if (verdict.status == Status::je && may_pass) throw JudgeError(verdict.message);
}

// Files that have no source or no clear start are their author's mistake, and no try will mend it.
Verdict verdict_or_rejection(const Problem& problem, const Source& source, grade::Context& context,
                             const std::function<Verdict()>& grade_it) {
    try {
        return grade_it();
    } catch (const toolchain::LanguageError& error) {
        // This throws again if it is the host that lacks something.
        const toolchain::Language& language =
            grade::language_of(source, problem, context.compiler());
        context.compiler().installation_of(language);
        const sandbox::Ready& isolation = context.runner().isolation();
        return {.problem = escape_line(problem.id),
                .language = language.code,
                .status = Status::ce,
                .message = for_anyone(
                    escape_text(replace_all(error.what(), "--entry-point", "'entry_point'"))),
                .limits = problem.limits,
                .isolation = {name_of(isolation.confinement), name_of(isolation.accounting)}};
    }
}

JobResult grade_source(const grade::PreparedProblem& problem, const Task& task,
                       TaskControl& control, grade::Context& context) {
    control.tests_total = problem.tests.size();
    const auto run_test = [&](const grade::TestJob& job) {
        if (control.cancellation.is_requested()) throw JudgeError("the job is cancelled");
        // Tests that scoring has passed over count as done.
        const auto place = static_cast<std::size_t>(&job.test - problem.tests.data());
        control.tests_done = std::max<std::size_t>(control.tests_done, place);
        TestResult result = grade::run_test(job.cancelled_by(control.cancellation));
        control.tests_done = std::max<std::size_t>(control.tests_done, place + 1);
        return result;
    };
    const bool is_a_try = task.kind == Kind::samples;
    const grade::Options options{
        .all_tests = is_a_try,
        .on_one_worker = true,
        .runner = run_test,
        .check_syntax_last = true,
        .excerpted = is_a_try ? grade::Excerpted::all : grade::Excerpted::failed};
    const Source source = source_from(task.source, task.language, parse_details(task.details));
    Verdict verdict = verdict_or_rejection(
        problem, source, context, [&] { return grade::grade(problem, source, options, context); });
    throw_if_our_fault(verdict);
    verdict.submission = task.submission;
    return result_of(verdict);
}

JobResult describe_problem(const grade::PreparedProblem& problem) {
    if (!problem.faults().empty())
        return result_of({.problem = problem.id, .message = problem.faults().front().message});
    const package::Presentation presentation = package::read_presentation(problem);
    return {Status::ac, dump({{"limits", limits_json(problem)},
                              {"samples", samples_json(presentation)},
                              {"warnings", presentation.warnings}})};
}

}  // namespace

JobResult grade_on(const grade::PreparedProblem& problem, const Task& task, TaskControl& control,
                   grade::Context& context) {
    if (task.kind == Kind::description) return describe_problem(problem);
    if (task.kind == Kind::submission || !problem.faults().empty())
        return grade_source(problem, task, control, context);
    return grade_source(*prepare::with_chosen_tests(problem, {.samples = true}), task, control,
                        context);
}

JobResult run_on_input(const Task& task, const std::vector<fs::path>& hidden, TaskControl& control,
                       grade::Context& context) {
    control.tests_total = 1;
    const JsonValue details = parse_details(task.details);
    Problem rules = prepare::for_inline_tests(run_overrides_from(details));
    rules.folders.insert(rules.folders.end(), hidden.begin(), hidden.end());
    const Source source = source_from(task.source, task.language, details);
    ProgramRun run;
    run.verdict = verdict_or_rejection(rules, source, context, [&] {
        run = prepare::run_program(
            rules, source, Bytes(details["stdin"].text()),
            {.check_syntax_last = true, .cancellation = control.cancellation}, context);
        return run.verdict;
    });
    throw_if_our_fault(run.verdict);
    run.verdict.tests.resize(1);
    run.verdict.submission = task.submission;
    prepare::fit_into_json(run, "");
    return result_of(run);
}

}  // namespace judge::service
