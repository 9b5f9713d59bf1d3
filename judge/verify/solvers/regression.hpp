// Grades the jury's solvers, and holds each to its expectations.
#pragma once

#include "verify/context.hpp"

namespace judge::verify {

/// Derives the time limit if need be, and fills in the report's solvers and time range. Gives
/// whether there are accepted solvers, and all of them pass.
bool run_solvers(VerifyContext& context, bool all_tests, ProblemReport& report);

}  // namespace judge::verify
