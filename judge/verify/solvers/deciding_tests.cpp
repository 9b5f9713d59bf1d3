#include "verify/solvers/deciding_tests.hpp"

#include <algorithm>

#include "verify/solvers/expectation.hpp"

namespace judge::verify {
namespace {

std::optional<std::size_t> breaking_test(const Expectation& expectation, const Verdict& verdict) {
    for (const std::size_t test : expectation.tests) {
        if (forbids(expectation, verdict.tests[test].status)) return test;
    }
    return std::nullopt;
}

// Of several that were too slow, the slowest is the surest to be so again.
std::optional<std::size_t> showing_test(const Expectation& expectation, const Verdict& verdict) {
    const Statuses promised = promised_failures(expectation);
    std::optional<std::size_t> best;
    for (const std::size_t test : expectation.tests) {
        const TestResult& result = verdict.tests[test];
        if (!is_among(result.status, promised)) continue;
        if (!best || (expectation.too_slow && result.time > verdict.tests[*best].time)) best = test;
    }
    return best;
}

}  // namespace

DecidingTests::DecidingTests(const VerifyContext& context)
    : problem_(context.problem),
      records_(context.grading.cache(), Key().add("deciding tests").add(problem_.id).hex(), true) {}

std::vector<std::size_t> DecidingTests::of(const Solver& solver) {
    std::vector<std::size_t> tests;
    const auto record = records_.find(solver.name);
    if (!record) return tests;
    for (const std::string& name : record->fields) {
        const auto test = std::ranges::find(problem_.tests, name, &Test::name);
        if (test != problem_.tests.end())
            tests.push_back(static_cast<std::size_t>(test - problem_.tests.begin()));
    }
    return tests;
}

void DecidingTests::remember(const Solver& solver, const SolverResult& result) {
    // A slip in an edit should not make it forget.
    if (!result.verdict.compile.ok) return;
    Strings names;
    const auto add_each = [&](const auto& find_test) {
        for (const Expectation& expectation : solver.expectations) {
            const auto test = find_test(expectation, result.verdict);
            if (test && !has(names, problem_.tests[*test].name))
                names.push_back(problem_.tests[*test].name);
        }
    };
    if (!result.as_expected) add_each(breaking_test);
    add_each(showing_test);
    const auto known = records_.find(solver.name);
    if (names != (known ? known->fields : Strings())) records_.write(solver.name, names);
}

}  // namespace judge::verify
