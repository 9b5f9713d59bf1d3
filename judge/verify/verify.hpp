// Verifies one problem: its data, its validators, its checker and its solvers.
#pragma once

#include "model/verification.hpp"
#include "prepare/prepare.hpp"
#include "verify/baseline.hpp"
#include "verify/strength/strength.hpp"

namespace judge::verify {

struct Options {
    prepare::Overrides overrides;
    /// Warnings fail the problem too.
    bool strict = false;
    bool use_cache = true;
    bool all_tests = false;
    /// Stop each wrong solver once it has shown its promised verdict. Not with `all_tests`.
    bool quick = false;
    /// Patterns for the solvers to grade. If there are none, all are.
    Strings solvers;
    std::optional<Baseline> baseline;
    /// Also check the statement, and measure the tests.
    std::optional<StrengthOptions> deep;
    /// Shown that measurement, if it is made.
    std::function<void(const StoredMeasurement&)> on_measured;
};

/// Throws an InputError for a pattern that fits no solver of any of these problems.
void check_solver_patterns(const std::vector<fs::path>& paths, const Options& options);

/// Whatever is wrong with the problem is a finding.
ProblemReport verify_problem(const fs::path& path, const Options& options, grade::Context& grading);

}  // namespace judge::verify
