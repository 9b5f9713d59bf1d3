// Grades the jury's solvers, and holds each to its expectations.
#pragma once

#include "verify/context.hpp"

namespace judge::verify {

struct SolversRun {
    /// There are accepted solvers, and all of them pass.
    bool accepted_pass = false;
    /// The problem with the limit that had to be derived for it, if one had.
    grade::Prepared with_time_limit;
};

/// Derives the time limit if need be, and fills in the report's solvers and time range.
SolversRun run_solvers(VerifyContext& context, bool all_tests, ProblemReport& report);

}  // namespace judge::verify
