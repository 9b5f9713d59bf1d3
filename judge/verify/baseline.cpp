#include "verify/baseline.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/log.hpp"
#include "grade/scoring/score.hpp"
#include "model/result_reading.hpp"
#include "verify/solvers/building.hpp"

namespace judge::verify {
namespace {

std::string outcome_of(Status status, std::optional<double> score) {
    return name_of(status) + (score ? " with score " + format_number(*score) : "");
}

// A solver that `--quick` graded out of order is known to fail, but not how it would in a contest.
bool are_comparable(const SolverResult& before, const SolverResult& after) {
    if (!before.unchecked.verdict && !after.unchecked.verdict) return true;
    return before.as_expected != after.as_expected;
}

bool is_worse(const SolverResult& before, const SolverResult& after, const Problem& problem) {
    const Verdict& old = before.verdict;
    const Verdict& now = after.verdict;
    // A wrong solver that the tests at last catch is a change for the better.
    if (before.as_expected != after.as_expected)
        return before.as_expected && before.unchecked.tests == 0;
    if (old.status == Status::ac && now.status != Status::ac) return true;
    if (!old.score || !now.score) return false;
    return problem.lower_is_better ? grade::exceeds(*now.score, *old.score)
                                   : grade::exceeds(*old.score, *now.score);
}

// Noise is both a share of the time and a floor of some milliseconds, so both must be passed.
bool is_clearly_longer(Duration after, Duration before, double factor, Duration floor) {
    return to_seconds(after) >= factor * to_seconds(before) && after - before >= floor;
}

std::optional<std::string> find_slow_down(const Verdict& before, const Verdict& after) {
    using namespace std::chrono_literals;
    std::map<std::string, Duration> old_times;
    const auto finished = [](const TestResult& test) {
        return test.status != Status::skip && test.status != Status::tle;
    };
    for (const TestResult& test : before.tests) {
        if (finished(test)) old_times[test.name] = test.time;
    }
    Duration old_total{};
    Duration total{};
    Duration floor = 200ms;
    const TestResult* worst = nullptr;
    for (const TestResult& test : after.tests) {
        const auto old = old_times.find(test.name);
        if (old == old_times.end() || !finished(test)) continue;
        old_total += old->second;
        total += test.time;
        floor += 20ms;
        if (is_clearly_longer(test.time, old->second, 2, 100ms) &&
            (worst == nullptr || test.time > worst->time))
            worst = &test;
    }
    if (worst != nullptr)
        return seconds_text(worst->time) + " on " + worst->name + ", against " +
               seconds_text(old_times.at(worst->name));
    if (!is_clearly_longer(total, old_total, 1.5, floor)) return std::nullopt;
    return seconds_text(total) + " on all tests together, against " + seconds_text(old_total);
}

void compare(const SolverResult& before, const SolverResult& after, const Problem& problem,
             ProblemReport& report, Findings& findings) {
    Subject subject{after.solver};
    for (const Solver& solver : problem.solvers) {
        if (escape_line(solver.name) == after.solver) subject.file = solver.path;
    }
    const Change change{after.solver, outcome_of(before.verdict.status, before.verdict.score),
                        outcome_of(after.verdict.status, after.verdict.score)};
    const std::string remedy = "Find what changed, or save a new baseline if it is meant";
    if (change.before != change.after && are_comparable(before, after)) {
        report.changes.push_back(change);
        if (is_worse(before, after, problem))
            return findings.error("regression", subject,
                                  with_remedy("gets " + change.after + ", but got " +
                                                  change.before + " in the baseline",
                                              remedy));
    }
    if (const auto slow_down = find_slow_down(before.verdict, after.verdict))
        findings.warning(
            "regression", subject,
            with_remedy("has slowed down: " + *slow_down + " in the baseline", remedy));
}

// Each of a baseline's verdicts lists all the tests.
Strings lost_tests(const ProblemReport& old, const Problem& problem) {
    if (old.solvers.empty()) return {};
    std::set<std::string> names;
    for (const Test& test : problem.tests) names.insert(escape_line(test.name));
    Strings lost;
    for (const TestResult& test : old.solvers.front().verdict.tests) {
        if (!names.contains(test.name)) lost.push_back(test.name);
    }
    return lost;
}

// A problem may have moved since, and several may share its name.
std::vector<const ProblemReport*> earlier_reports(const Baseline& baseline,
                                                  const ProblemReport& report) {
    std::vector<const ProblemReport*> namesakes;
    for (const ProblemReport& old : baseline.reports) {
        if (old.problem != report.problem) continue;
        if (old.path == report.path) return {&old};
        if (!has(baseline.current_paths, old.path)) namesakes.push_back(&old);
    }
    return namesakes;
}

}  // namespace

Baseline read_baseline(const fs::path& file, const std::vector<fs::path>& problems) {
    Baseline baseline{
        read_verification(JsonValue::parse(read_text(file).view(), file.string(),
                                           "Give a file saved from 'judge verify --json', and "
                                           "not the one that this run is printed to"))};
    for (const fs::path& path : problems)
        baseline.current_paths.push_back(escape_line(shown_path(path).native()));
    return baseline;
}

void compare_with_baseline(const Baseline& baseline, const Problem& problem,
                           const Strings& chosen_solvers, ProblemReport& report,
                           Findings& findings) {
    const std::vector<const ProblemReport*> earlier = earlier_reports(baseline, report);
    if (earlier.empty())
        return log::warning(report.path + " is not in the baseline, so it is not compared");
    if (earlier.size() > 1)
        return log::warning(report.path +
                            " is not compared, as the baseline has several problems named " +
                            report.problem + ". Run from the folder in which it was saved.");
    const ProblemReport* old = earlier.front();
    if (old->is_partial() || report.is_partial()) {
        log::warning(report.path + " is compared only in part, as --quick left runs out of " +
                     (old->is_partial() ? "the baseline" : "this result"));
    }
    for (const SolverResult& after : report.solvers) {
        const auto before = std::ranges::find(old->solvers, after.solver, &SolverResult::solver);
        if (before != old->solvers.end()) {
            compare(*before, after, problem, report, findings);
        } else {
            report.changes.push_back(
                {after.solver, "absent", outcome_of(after.verdict.status, after.verdict.score)});
        }
    }
    for (const SolverResult& before : old->solvers) {
        if (std::ranges::count(report.solvers, before.solver, &SolverResult::solver) > 0) continue;
        if (!is_chosen({.name = before.solver}, chosen_solvers)) continue;
        // Where none could be run, the findings say why.
        const auto name_of = [](const Solver& solver) { return escape_line(solver.name); };
        if (report.solvers.empty() &&
            std::ranges::count(problem.solvers, before.solver, name_of) > 0)
            continue;
        report.lost_solvers.push_back(before.solver);
        report.changes.push_back(
            {before.solver, outcome_of(before.verdict.status, before.verdict.score), "absent"});
    }
    report.lost_tests = lost_tests(*old, problem);
}

}  // namespace judge::verify
