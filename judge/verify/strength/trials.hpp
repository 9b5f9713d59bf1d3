// Runs accepted solvers and their mutants on tests and on new inputs.
#pragma once

#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"

namespace judge::verify {

/// One that has passed every test.
struct AcceptedSolver {
    std::string name;
    Source source;
    grade::Runnable program;
    /// On each test.
    std::vector<Duration> times;
};

/// A solver's own run on a new input, and the test that has its output as the answer.
struct Answered {
    TestResult result;
    Test test;
};

/// Safe across threads. A fault of the host is a JudgeError.
class Trials {
public:
    Trials(const grade::PreparedProblem& problem, grade::Context& context)
        : problem_(problem), context_(context) {}

    /// The result that `judge run` would give under this time limit.
    TestResult grade(const grade::Runnable& program, const Test& test, Duration limit) const;
    /// The same, but an output that is the answer byte for byte passes unchecked, with no score.
    TestResult screen(const grade::Runnable& program, const Test& test, Duration limit) const;
    /// Checks nothing that is not checked as the solver runs. `test` is one with a `given` input.
    Answered answer(const grade::Runnable& solver, Test test) const;

    /// Enough for a mutant whose original takes this long, so that endless loops cost little.
    Duration short_limit(Duration original) const;

private:
    const grade::PreparedProblem& problem_;
    grade::Context& context_;
};

/// For two accepted outputs: whether the checker's score for the first is the worse.
bool scores_worse(const Problem& problem, const CheckResult& result, const CheckResult& reference);

/// Whether a mutant's result on a new input is a failure of its own, where its original passes.
bool shows_mistake(const Problem& problem, const TestResult& result, const TestResult& original);

/// Whether an accepted solver's result shows more than that it is slow or large.
bool is_wrong(const TestResult& result);

/// For a failure that may be one of chance.
bool holds_each_time(int times, const auto& test) {
    while (times > 0 && test()) --times;
    return times == 0;
}

/// Such as "WA (line 1: expected 4, found 5)".
std::string describe_result(const TestResult& result);

}  // namespace judge::verify
