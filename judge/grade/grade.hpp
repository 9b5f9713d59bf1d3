// The one way that a submission is graded.
#pragma once

#include <functional>

#include "grade/building.hpp"
#include "grade/scoring/legacy.hpp"
#include "grade/test_run.hpp"

namespace judge::grade {

/// Called from several threads at once.
using TestRunner = std::function<TestResult(const TestJob&)>;

struct Options {
    /// Go on after the verdict is known.
    bool all_tests = false;
    /// Run one test at a time, since the caller is keeping the other workers busy.
    bool on_one_worker = false;
    TestRunner runner = run_test;
    /// What `build_submission` made of the source, if it has been called already.
    const Runnable* built = nullptr;
    /// Check a script's syntax only if no run shows it to be sound. Its warnings are then lost.
    bool check_syntax_last = false;
    /// Given the call to the problem's own scorer, gives what to call in its place.
    std::function<Scorer(Scorer)> around_scorer = std::identity();
    /// If set, it is given the verdict with no test run, runs those of its choice, and sets the
    /// status.
    std::function<void(Verdict&)> in_place_of_scoring;
    Excerpted excerpted = Excerpted::failed;
    /// Build with the language's run-time checks, and widen the limits for them.
    bool debug = false;
    /// Keep the source's text in the verdict.
    bool with_sources = false;
};

/// Throws an InputError if the source is unusable. Any other failure is the verdict JE.
Verdict grade(const PreparedProblem& problem, const Source& source, const Options& options,
              Context& context);

}  // namespace judge::grade
