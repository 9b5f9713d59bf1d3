// Keeps every worker busy under `--quick`, by building and running several solvers at once.
//
// It only fills SolverRuns with results. Grading then asks for them one solver after another, and
// runs whatever is missing, so neither the workers nor the order here can change a finding.
#pragma once

#include "verify/solvers/building.hpp"
#include "verify/solvers/deciding_tests.hpp"
#include "verify/solvers/runs.hpp"

namespace judge::verify {

/// The time limit must be known. `other_builds` are started first, and share the workers.
void run_ahead(const std::vector<BuildJob>& other_builds, SolverBuilds& solvers,
               VerifyContext& context, SolverRuns& runs, DecidingTests& last_time);

}  // namespace judge::verify
