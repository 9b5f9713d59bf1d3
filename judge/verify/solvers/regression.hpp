// Grades the jury's solvers, and holds each to its expectations.
#pragma once

#include "verify/solvers/building.hpp"
#include "verify/verify.hpp"

namespace judge::verify {

struct SolversRun {
    /// All of the chosen accepted solvers pass, and the problem has one.
    bool accepted_pass = false;
    /// The problem with the limit that had to be derived for it, if one had.
    grade::Prepared with_time_limit;
};

/// Derives the time limit if need be, and fills in the report's solvers and time range. Under
/// `--quick`, `other_builds` are done beside the solvers' runs.
SolversRun run_solvers(VerifyContext& context, const Options& options,
                       const std::vector<BuildJob>& other_builds, ProblemReport& report);

}  // namespace judge::verify
