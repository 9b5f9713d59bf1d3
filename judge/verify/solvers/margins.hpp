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

/// The least round limit that leaves the accepted solvers their margin. It is less round if that
/// leaves the too-slow solvers theirs too. Nothing if an accepted solver's time is not known.
std::optional<RecommendedLimit> recommend_limit(const TimeRange& range, const Problem& problem);

}  // namespace judge::verify
