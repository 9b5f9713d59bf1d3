// Holds a solver's results against its expectations.
#pragma once

#include "model/problem.hpp"

namespace judge::verify {

struct Assessment {
    /// How an expectation was missed, for each that was.
    Strings breaches;
    /// Some expectation can be settled only by tests that were not run.
    bool needs_all_tests = false;
    /// Those tests are needed to show a promised result, and not just to rule out other failures.
    bool lacks_proof = false;
};

/// MLE counts as RTE, and OLE as RTE or WA.
bool is_among(Status status, const Statuses& statuses);
/// Whether none of the expectation's tests may have this result.
bool forbids(const Expectation& expectation, Status status);
/// The verdicts of which some test is to get one. Empty if the expectation promises none.
Statuses promised_failures(const Expectation& expectation);

/// Whether some expectation names this as the solver's overall verdict.
bool is_foreseen(Status status, const Solver& solver);

Assessment assess(const Solver& solver, const Verdict& verdict, const Problem& problem);

/// Such as `AC`, `WA or TLE`, or `score 30; AC on secret/small`. Empty if nothing is expected.
std::string describe_expectations(const Solver& solver);

}  // namespace judge::verify
