#include "authoring/harden/choice.hpp"

#include <algorithm>

namespace judge::authoring {
namespace {

bool is_new(const Finding& finding, const ProblemReport& before) {
    return std::ranges::none_of(before.findings, [&finding](const Finding& old) {
        return old.code == finding.code && old.subject == finding.subject &&
               old.severity == finding.severity;
    });
}

// A verdict that the solver gets on no old test is the likeliest to be unexpected. Next comes a
// failure in a group that it used to pass.
std::vector<const TestResult*> suspects_in(const Verdict& verdict, const Finding& finding,
                                           const Strings& added) {
    const auto is_added = [&added](const TestResult& test) { return has(added, test.name); };
    if (finding.code == "time-margin") {
        const auto slowest = std::ranges::max_element(verdict.tests, {}, &TestResult::time);
        if (slowest == verdict.tests.end() || !is_added(*slowest)) return {};
        return {&*slowest};
    }
    Statuses usual;
    std::set<fs::path> failed_groups;
    for (const TestResult& test : verdict.tests) {
        if (!is_added(test)) usual.insert(test.status);
        if (!is_added(test) && test.status != Status::ac)
            failed_groups.insert(fs::path(test.name).parent_path());
    }
    std::vector<const TestResult*> failed;
    std::vector<const TestResult*> unusual;
    for (const TestResult& test : verdict.tests) {
        if (!is_added(test) || !test.has_failed()) continue;
        if (!usual.contains(test.status)) unusual.push_back(&test);
        if (!failed_groups.contains(fs::path(test.name).parent_path())) failed.push_back(&test);
    }
    return unusual.empty() ? failed : unusual;
}

}  // namespace

std::vector<std::size_t> choose_cover(const std::vector<verify::ProposedTest>& tests) {
    std::set<std::pair<std::string, std::string>> served;
    const auto merit = [&](const verify::ProposedTest& test) {
        const auto is_open = [&](const std::string& purpose) {
            return !served.contains({test.beside, purpose});
        };
        return std::pair(std::ranges::count_if(test.purposes, is_open),
                         -std::ssize(test.input.view()));
    };
    std::vector<std::size_t> chosen;
    while (true) {
        const auto best = std::ranges::max_element(tests, {}, merit);
        if (best == tests.end() || merit(*best).first == 0) break;
        for (const std::string& purpose : best->purposes) served.emplace(best->beside, purpose);
        chosen.push_back(static_cast<std::size_t>(best - tests.begin()));
    }
    // Later choices may between them have made an earlier one needless.
    for (const std::size_t index : std::vector(chosen)) {
        const auto is_served_otherwise = [&](const std::string& purpose) {
            return std::ranges::any_of(chosen, [&](std::size_t other) {
                return other != index && tests[other].beside == tests[index].beside &&
                       has(tests[other].purposes, purpose);
            });
        };
        if (std::ranges::all_of(tests[index].purposes, is_served_otherwise))
            std::erase(chosen, index);
    }
    return chosen;
}

std::map<std::string, std::string> blame_tests(const ProblemReport& before,
                                               const ProblemReport& after, const Strings& added) {
    std::map<std::string, std::string> blamed;
    std::string unexplained;
    for (const Finding& finding : after.findings) {
        if (!is_new(finding, before)) continue;
        const std::string harm = taken_back + finding.code + " for " + finding.subject;
        const std::string what = harm + ": " + std::string(first_line(finding.message));
        const auto solver =
            std::ranges::find(after.solvers, finding.subject, &SolverResult::solver);
        if (has(added, finding.subject)) blamed.emplace(finding.subject, what);
        if (solver != after.solvers.end()) {
            for (const TestResult* test : suspects_in(solver->verdict, finding, added)) {
                blamed.emplace(test->name, test->has_failed() ? harm + ", which gets " +
                                                                    name_of(test->status) + " on it"
                                                              : what);
            }
        }
        if (finding.severity == Severity::error) unexplained = what;
    }
    if (blamed.empty() && !unexplained.empty() && !added.empty())
        blamed.emplace(added.back(), unexplained);
    return blamed;
}

}  // namespace judge::authoring
