#include "verify/solvers/regression.hpp"

#include <algorithm>
#include <span>

#include "base/encoding.hpp"
#include "base/log.hpp"
#include "prepare/prepare.hpp"
#include "prepare/time_limit.hpp"
#include "verify/audit/checker_calls.hpp"
#include "verify/solvers/building.hpp"
#include "verify/solvers/diagnosis.hpp"
#include "verify/solvers/expectation.hpp"
#include "verify/solvers/grading.hpp"
#include "verify/solvers/margins.hpp"
#include "verify/solvers/run_ahead.hpp"
#include "verify/solvers/runs.hpp"

namespace judge::verify {
namespace {

constexpr Duration fallback_time_limit = std::chrono::seconds(10);

// Whatever keeps the limit from being derived shows again when the solvers are graded.
grade::Prepared settle_time_limit(VerifyContext& context, SolverRuns& runs) {
    const auto fall_back = [&](const std::string& cause) {
        context.findings.warning(
            "not-checked", {"time limit"},
            with_remedy("no time limit is stated and none can be derived, so " +
                            seconds_text(fallback_time_limit) + " is used: " + cause,
                        "Mend the other findings, or pass --time-limit"));
        Limits limits = context.problem.limits;
        limits.time = fallback_time_limit;
        limits.time_is_derived = true;
        return prepare::with_limits(context.problem, limits);
    };
    try {
        return prepare::with_derived_time_limit(context.problem, context.grading,
                                                {!context.use_cache, runs.timer()});
    } catch (const InputError& error) {
        log::debug(error.what());
        return fall_back("no accepted solver passes");
    } catch (const JudgeError& error) {
        return fall_back(error.what());
    }
}

// A group that did not count may still have been run, for an expectation or a margin.
void complete_group(const Group& group, const Verdict& verdict, GroupResult& result) {
    const auto tests =
        std::span(verdict.tests).subspan(group.first_test, group.end_test - group.first_test);
    Status status = Status::ac;
    for (const TestResult& test : tests) {
        if (test.status == Status::skip) continue;
        result.time = std::max(result.time.value_or(Duration{}), test.time);
        if (status == Status::ac) status = test.status;
    }
    result.wall_time = verdict.longest_wait(group.first_test, group.end_test);
    const bool has_gap = std::ranges::count(tests, Status::skip, &TestResult::status) > 0;
    if (result.status == Status::skip && result.time && (status != Status::ac || !has_gap))
        result.status = status;
}

// Verdicts list groups in this same order.
void complete_groups(const Group& parent, Verdict& verdict, std::size_t& next) {
    for (const Group& group : parent.subgroups) {
        complete_group(group, verdict, verdict.groups.at(next++));
        complete_groups(group, verdict, next);
    }
}

// A judge error says nothing about the solver, even on a test that does not count.
bool report_judge_error(const Solver& solver, const Verdict& verdict, VerifyContext& context) {
    const auto test = std::ranges::find(verdict.tests, Status::je, &TestResult::status);
    const bool on_a_test = test != verdict.tests.end();
    if (verdict.status != Status::je && !on_a_test) return false;
    const std::string cause =
        on_a_test ? test->name + ": " + test->message.jury : verdict.message.jury;
    if (verdict.our_fault || (on_a_test && test->our_fault)) {
        context.findings.judge_error({solver.name, solver.path}, cause);
        return true;
    }
    if (is_foreseen(Status::je, solver)) return false;
    const grade::PreparedProblem& problem = context.problem;
    // Only groups that offer too much can do this, and the audit of the scores has said so.
    if (!on_a_test && problem.aggregation == Aggregation::subtasks) return true;
    const auto index = static_cast<std::size_t>(on_a_test ? test - verdict.tests.begin() : 0);
    const fs::path culprit = !on_a_test && problem.programs().scorer
                                 ? problem.scorer->path
                                 : program_that_judges(problem.tests[index], problem);
    context.findings.error(
        "checker-failed", {solver.name, culprit},
        with_remedy("while grading this solver, " + cause,
                    "Mend it, since a contestant with that output would get no verdict"));
    return true;
}

bool hold_to_expectations(const BuiltSolver& built, const SolverResult& result,
                          VerifyContext& context, SolverRuns& runs) {
    const Solver& solver = *built.solver;
    const Verdict& verdict = result.verdict;
    if (report_judge_error(solver, verdict, context)) return false;
    const Subject subject{solver.name, solver.path};
    if (result.expected.empty()) {
        context.findings.warning("not-checked", subject,
                                 with_remedy(std::string("gets ") + name_of(verdict.status) +
                                                 ", but nothing says what it should get",
                                             hints_for(context.problem.format).add_expectation));
        return true;
    }
    const Strings breaches = assess(solver, verdict, context.problem).breaches;
    if (breaches.empty()) return true;
    context.findings.error(
        "unexpected-verdict", subject,
        verdict.status == Status::ce
            ? with_remedy(breaches.front() + "\n" + shorten(verdict.compile.output, 2 * kib),
                          "Mend the solver")
            : with_remedy(join(breaches, "\n"), remedy_for(built, verdict, context, runs)));
    return false;
}

void require_accepted_solver(const std::vector<BuiltSolver>& solvers, VerifyContext& context) {
    const auto can_run = [](const BuiltSolver& built) {
        return built.solver->accepted && built.runnable.result.ok;
    };
    if (std::ranges::any_of(solvers, can_run)) return;
    const bool exists = std::ranges::any_of(context.problem.solvers, &Solver::accepted);
    // There the answers themselves show it, and the checker is held to them.
    if (!exists && traits_of(context.problem.task).takes_answers) return;
    const char* remedy = hints_for(context.problem.format).add_accepted_solver;
    context.findings.error(
        "no-accepted-solver", {context.problem.id},
        exists ? "none of the accepted solvers can be run here, so nothing shows that the problem "
                 "can be solved. Mend one, or install its language."
               : with_remedy(
                     "there is no accepted solver, so nothing shows that the problem can be solved",
                     remedy));
}

// Whether the accepted solvers pass, if there are any.
std::optional<bool> grade_solvers(const std::vector<BuiltSolver>& solvers, VerifyContext& context,
                                  SolverRuns& runs, DecidingTests& deciding, const Options& options,
                                  ProblemReport& report) {
    Progress::Stage stage(context.grading.progress(), "running solvers",
                          solvers.size() * context.problem.tests.size());
    std::optional<bool> accepted_pass;
    std::vector<const Verdict*> of_accepted;
    report.solvers.reserve(solvers.size());
    for (const BuiltSolver& built : solvers) {
        const Solver& solver = *built.solver;
        log::debug("grading " + solver.name);
        SolverResult result{.solver = escape_line(solver.name),
                            .expected = describe_expectations(solver)};
        SolverGrading grading(built, context, runs, stage);
        result.verdict = options.quick ? grading.quickly(deciding, result.unchecked)
                                       : grading.in_full(options.all_tests);
        result.as_expected = hold_to_expectations(built, result, context, runs);
        runs.save();
        deciding.remember(solver, result);
        std::size_t first_group = 0;
        complete_groups(context.problem.root, result.verdict, first_group);
        check_margins(solver, result, context.problem, report.time_range, context.findings);
        const SolverResult& kept = report.solvers.emplace_back(std::move(result));
        if (!solver.accepted || !built.runnable.result.ok) continue;
        accepted_pass = accepted_pass.value_or(true) && kept.as_expected;
        of_accepted.push_back(&kept.verdict);
    }
    deciding.save();
    if (options.solvers.empty()) blame_answers(of_accepted, context);
    return accepted_pass;
}

}  // namespace

SolversRun run_solvers(VerifyContext& context, const Options& options,
                       const std::vector<BuildJob>& other_builds, ProblemReport& report) {
    const bool grades_all = options.solvers.empty();
    SolverBuilds builds(context, options.solvers);
    SolverRuns runs(context);
    DecidingTests deciding(context);
    if (options.quick && !context.problem.time_rule)
        run_ahead(other_builds, builds, context, runs, deciding);
    const std::vector<BuiltSolver> solvers = builds.finish();
    if (grades_all) require_accepted_solver(solvers, context);
    if (solvers.empty()) return {.accepted_pass = !grades_all};
    const grade::Prepared derived =
        context.problem.time_rule ? settle_time_limit(context, runs) : nullptr;
    VerifyContext timed{derived ? *derived : context.problem, context.grading, context.findings,
                        context.use_cache, context.digests};
    if (options.quick && derived) run_ahead(other_builds, builds, timed, runs, deciding);
    const auto accepted_pass = grade_solvers(solvers, timed, runs, deciding, options, report);
    // Some of the solvers, or some of their runs, say too little about the limit.
    if (grades_all && !report.is_partial()) {
        report.time_range.recommended = recommend_limit(report.time_range, context.problem);
    } else {
        report.time_range = {};
    }
    return {accepted_pass.value_or(!grades_all), derived};
}

}  // namespace judge::verify
