#include "verify/solvers/grading.hpp"

#include <algorithm>

#include "grade/run_outcome.hpp"
#include "grade/source_texts.hpp"
#include "verify/solvers/expectation.hpp"
#include "verify/solvers/margins.hpp"
#include "verify/solvers/quick_search.hpp"

namespace judge::verify {
namespace {

bool was_skipped(const TestResult& test) {
    return test.status == Status::skip;
}

bool has_margin(const Expectation& expectation, const Verdict& verdict, const Problem& problem) {
    return std::ranges::any_of(expectation.tests, [&](std::size_t test) {
        return is_clearly_too_slow(verdict.tests[test], problem);
    });
}

bool gives_scores(const Problem& problem) {
    return problem.scored || problem.scores_tests || problem.checker_may_score;
}

bool stops_at_a_failure(const Group& group) {
    return group.scorer.stop_on_reject && std::ranges::all_of(group.subgroups, stops_at_a_failure);
}

// Whether a contest would ask for no test but those that have been run.
bool covers_a_contest(const Verdict& verdict, const Problem& problem) {
    const auto gap = std::ranges::find_if(verdict.tests, was_skipped);
    return gap == verdict.tests.end() ||
           (!gives_scores(problem) && stops_at_a_failure(problem.root) &&
            std::ranges::find_if(verdict.tests, &TestResult::has_failed) < gap);
}

void let_first_failure_decide(Verdict& verdict) {
    const auto failure = std::ranges::find_if(verdict.tests, &TestResult::has_failed);
    if (failure == verdict.tests.end()) return grade::set_outcome({}, verdict);
    grade::set_outcome({.status = failure->status, .cause = &*failure}, verdict);
}

}  // namespace

SolverGrading::SolverGrading(const BuiltSolver& built, VerifyContext& context, SolverRuns& runs,
                             Progress::Stage& stage)
    : built_(built),
      solver_(*built.solver),
      problem_(context.problem),
      context_(context),
      runs_(runs),
      stage_(stage) {}

SolverGrading::~SolverGrading() {
    stage_.skip(problem_.tests.size() - counted_.size());
}

grade::TestRunner SolverGrading::counting(grade::TestRunner runner) {
    return [this, runner = std::move(runner)](const grade::TestJob& job) {
        TestResult result = runner(job);
        const std::lock_guard lock(mutex_);
        if (job.cancellation.is_requested() || !counted_.insert(&job.test).second) return result;
        if (result.cached.value_or(false)) {
            stage_.skip(1);
        } else {
            stage_.step();
        }
        return result;
    };
}

Verdict SolverGrading::grade_with(grade::Options options) {
    options.built = &built_.runnable;
    options.around_scorer = std::bind_front(&SolverRuns::remembering, &runs_);
    options.with_sources = true;
    return grade::grade(problem_, built_.source, options, context_.grading);
}

void SolverGrading::run_into(Verdict& verdict, std::size_t test, const grade::TestRunner& runner) {
    TestResult result = runner({problem_, problem_.tests[test], built_.runnable,
                                grade::submission_limits(problem_.limits), context_.grading});
    result.score.reset();
    if (result.crash) grade::quote_crashed_line(built_.source, *result.crash);
    if (result.status == Status::ac) result.excerpts.reset();
    verdict.tests[test] = grade::as_listed(std::move(result), verdict.tests[test]);
}

// The first test to pass the limit need not be the slowest.
void SolverGrading::look_for_margin(const Expectation& expectation, Verdict& verdict) {
    if (has_margin(expectation, verdict, problem_)) return;
    for (const std::size_t test : expectation.tests) {
        if (!was_skipped(verdict.tests[test])) continue;
        run_into(verdict, test, counting(runs_.runner()));
        if (is_clearly_too_slow(verdict.tests[test], problem_)) return;
    }
}

Verdict SolverGrading::as_far_as_expected(const grade::TestRunner& runner, bool all_tests) {
    Verdict verdict = grade_with({.all_tests = all_tests, .runner = runner});
    const Assessment assessment = assess(solver_, verdict, problem_);
    if (!assessment.breaches.empty()) return verdict;
    if (assessment.needs_all_tests && !all_tests) return as_far_as_expected(runner, true);
    for (const Expectation& expectation : solver_.expectations) {
        if (expectation.too_slow && verdict.compile.ok) look_for_margin(expectation, verdict);
    }
    return verdict;
}

Verdict SolverGrading::in_full(bool all_tests) {
    Verdict verdict = as_far_as_expected(counting(runs_.runner_for(built_, problem_)), all_tests);
    // An earlier command may have stopped it at the limit on a test that it passes on a better day.
    const auto may_be_stale = [this](const TestResult& test) {
        return test.status == Status::tle && test.cached.value_or(false) &&
               !is_clearly_too_slow(test, problem_);
    };
    if (gives_scores(problem_) && std::ranges::any_of(verdict.tests, may_be_stale) &&
        !assess(solver_, verdict, problem_).breaches.empty())
        return as_far_as_expected(counting(runs_.runner()), all_tests);
    return verdict;
}

void SolverGrading::search(DecidingTests& last_time, const grade::TestRunner& runner,
                           Verdict& verdict) {
    QuickSearch tests(solver_, context_, last_time);
    for (std::size_t test = 0; test < verdict.tests.size(); ++test) {
        if (!was_skipped(verdict.tests[test])) tests.note(test, verdict.tests[test].status);
    }
    while (const auto test = tests.next()) {
        run_into(verdict, *test, runner);
        tests.note(*test, verdict.tests[*test].status);
    }
}

bool SolverGrading::keeps_its_promise(const Verdict& verdict) const {
    const Assessment assessment = assess(solver_, verdict, problem_);
    return assessment.breaches.empty() && !assessment.lacks_proof && verdict.status != Status::je &&
           std::ranges::count(verdict.tests, Status::je, &TestResult::status) == 0;
}

Verdict SolverGrading::quickly(DecidingTests& last_time, Unchecked& unchecked) {
    if (solver_.accepted || !built_.runnable.result.ok) return in_full(false);
    const grade::TestRunner runner = counting(runs_.quick_runner_for(solver_));
    const bool searches_first = is_shown_by_tests(solver_, problem_);
    Verdict verdict;
    if (searches_first) {
        verdict = grade_with({.in_place_of_scoring = [&](Verdict& blank) {
            search(last_time, runner, blank);
            let_first_failure_decide(blank);
        }});
        if (!keeps_its_promise(verdict)) return in_full(false);
    }
    const bool is_scored = !searches_first || covers_a_contest(verdict, problem_);
    if (is_scored) {
        // After a search the results are at hand, and other workers would only run needless tests.
        verdict = grade_with({.on_one_worker = searches_first, .runner = runner});
        if (assess(solver_, verdict, problem_).needs_all_tests) search(last_time, runner, verdict);
        if (!keeps_its_promise(verdict)) return in_full(false);
    }

    const auto lacks_margin = [&](const Expectation& expectation) {
        return expectation.too_slow && !has_margin(expectation, verdict, problem_);
    };
    unchecked = {.verdict = !is_scored,
                 .score = !is_scored && gives_scores(problem_),
                 .margin = std::ranges::any_of(solver_.expectations, lacks_margin)};
    if (!is_scored || assess(solver_, verdict, problem_).needs_all_tests)
        unchecked.tests =
            static_cast<std::size_t>(std::ranges::count_if(verdict.tests, was_skipped));
    // Every report shows a verdict's warnings.
    if (unchecked.any()) verdict.warnings.push_back(caveat_of(unchecked) + ".");
    return verdict;
}

}  // namespace judge::verify
