#include "verify/solvers/margins.hpp"

#include <algorithm>

#include "prepare/time_limit.hpp"

namespace judge::verify {
namespace {

bool was_stopped(const TestResult& test) {
    return test.status == Status::tle && !test.exit_code;
}

// A solver that waits rather than computes is as slow as the limit that would let it wait. One that
// computes too long is not, since its wall time may show only how busy the host was.
Duration needed_limit(const TestResult& test, const Limits& limits) {
    if (test.status != Status::tle || test.time > limits.time) return test.time;
    return std::max(test.time, (test.wall_time - wall_time_for({})) / 2);
}

const TestResult* slowest_of(const std::vector<std::size_t>& tests, const Verdict& verdict) {
    const auto needed = [&verdict](const TestResult& test) {
        return needed_limit(test, verdict.limits);
    };
    const TestResult* slowest = nullptr;
    for (const std::size_t index : tests) {
        const TestResult& test = verdict.tests[index];
        if (test.status == Status::skip) continue;
        if (slowest == nullptr || needed(test) > needed(*slowest)) slowest = &test;
    }
    return slowest;
}

// Its slowest test so far then shows only how long a solver needs at least.
bool left_any_unfinished(const std::vector<std::size_t>& tests, const Verdict& verdict) {
    return std::ranges::any_of(tests, [&verdict](std::size_t index) {
        return verdict.tests[index].status == Status::skip || was_stopped(verdict.tests[index]);
    });
}

std::string took(const TestResult& test, const Problem& problem) {
    return seconds_text(test.time) + " on " + test.name + ", against a time limit of " +
           seconds_text(problem.limits.time);
}

}  // namespace

bool is_clearly_too_slow(const TestResult& test, const Problem& problem) {
    return test.status == Status::tle &&
           (test.time <= problem.limits.time ||
            to_seconds(test.time) >= problem.margins.too_slow * to_seconds(problem.limits.time));
}

std::optional<RecommendedLimit> recommend_limit(const TimeRange& range, const Problem& problem) {
    if (!range.slowest_accepted || range.slowest_accepted->stopped) return std::nullopt;
    TimeMargins margins = problem.margins;
    if (problem.time_rule) margins.accepted = problem.time_rule->multiplier;
    const Duration resolution = problem.time_rule.value_or(TimeRule()).resolution;
    const auto limit_in_steps_of = [&](Duration step) {
        return prepare::time_limit_for(range.slowest_accepted->time, {margins.accepted, step});
    };
    const auto& slow = range.fastest_too_slow;
    for (const int parts : {1, 2, 10}) {
        const Duration limit = limit_in_steps_of(resolution / parts);
        // A solver that was stopped may be slow enough for any limit.
        if (!slow || slow->stopped ||
            to_seconds(limit) * margins.too_slow <= to_seconds(slow->time))
            return RecommendedLimit{limit, margins};
    }
    return RecommendedLimit{limit_in_steps_of(resolution), margins};
}

void check_margins(const Solver& solver, const SolverResult& result, const Problem& problem,
                   TimeRange& range, Findings& findings) {
    const Subject subject{solver.name, solver.path};
    const auto time_of = [&result](const TestResult& test) {
        return SolverTime{result.solver, needed_limit(test, result.verdict.limits),
                          was_stopped(test)};
    };
    if (const TestResult* slowest = slowest_of(solver.timed_tests, result.verdict)) {
        const bool counts = solver.accepted || slowest->status != Status::tle;
        if (counts &&
            (!range.slowest_accepted || time_of(*slowest).time > range.slowest_accepted->time))
            range.slowest_accepted = time_of(*slowest);
        // A derived limit has its margin by construction, give or take the noise.
        const double margin = problem.margins.accepted;
        if (slowest->status != Status::tle && !problem.limits.time_is_derived &&
            to_seconds(slowest->time) * margin > to_seconds(problem.limits.time)) {
            findings.warning("time-margin", subject,
                             with_remedy("takes " + took(*slowest, problem),
                                         "Raise the limit to " + format_number(margin) +
                                             " times that, or make the solver faster"));
        }
    }
    for (const Expectation& expectation : solver.expectations) {
        const TestResult* slowest =
            expectation.too_slow ? slowest_of(expectation.tests, result.verdict) : nullptr;
        if (slowest == nullptr) continue;
        // One that failed in another way has not shown how long it needs.
        if (slowest->status != Status::tle && result.verdict.status != Status::ac) continue;
        SolverTime time = time_of(*slowest);
        time.stopped = left_any_unfinished(expectation.tests, result.verdict);
        if (!range.fastest_too_slow || time.time < range.fastest_too_slow->time)
            range.fastest_too_slow = time;
        if (!result.as_expected || result.unchecked.margin ||
            is_clearly_too_slow(*slowest, problem))
            continue;
        findings.warning("time-margin", subject,
                         with_remedy("should be too slow by a factor of " +
                                         format_number(problem.margins.too_slow) +
                                         ", but takes only " + took(*slowest, problem),
                                     "Lower the limit, or add a harder test"));
    }
}

}  // namespace judge::verify
