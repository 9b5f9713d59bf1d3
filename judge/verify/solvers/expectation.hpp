// Holds a solver's results against its expectations.
#pragma once

#include "model/problem.hpp"

namespace judge::verify {

struct Assessment {
    /// How an expectation was missed, for each that was.
    Strings breaches;
    /// Some expectation can be settled only by tests that were not run.
    bool needs_all_tests = false;
};

/// Whether some expectation names this as the solver's overall verdict.
bool is_foreseen(Status status, const Solver& solver);

Assessment assess(const Solver& solver, const Verdict& verdict, const Problem& problem);

/// Such as `AC`, `WA or TLE`, or `score 30; AC on secret/small`. Empty if nothing is expected.
std::string describe_expectations(const Solver& solver);

}  // namespace judge::verify
