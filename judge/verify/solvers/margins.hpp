// How far the solvers stay from the time limit.
#pragma once

#include "verify/findings.hpp"

namespace judge::verify {

/// Whether a result shows a solver to be too slow by the problem's margin.
bool is_clearly_too_slow(const TestResult& test, const Problem& problem);

/// Warns if a solver that meets its expectations is near the limit, and narrows `range` by its
/// times.
void check_margins(const Solver& solver, const SolverResult& result, const Problem& problem,
                   TimeRange& range, Findings& findings);

}  // namespace judge::verify
