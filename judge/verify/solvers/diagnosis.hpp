// Looks past an accepted solver's failure for its likelier cause.
#pragma once

#include "verify/solvers/building.hpp"
#include "verify/solvers/runs.hpp"

namespace judge::verify {

/// What to do about a solver that missed an expectation. One that is too slow on CPython is tried
/// on PyPy, where both ICPC tools run Python.
std::string remedy_for(const BuiltSolver& built, const Verdict& verdict, VerifyContext& context,
                       SolverRuns& runs);

/// Reports the answer of each test on which several accepted solvers ran, and all failed alike.
void blame_answers(const std::vector<const Verdict*>& of_accepted, VerifyContext& context);

}  // namespace judge::verify
