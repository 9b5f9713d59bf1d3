// Builds the jury's solvers side by side, and says why any cannot be built.
#pragma once

#include "verify/context.hpp"

namespace judge::verify {

struct BuiltSolver {
    const Solver* solver = nullptr;
    Source source;
    /// It may have failed to compile.
    grade::Runnable runnable;
};

/// Whether any of the patterns of `--solver` fits, or there are none.
bool is_chosen(const Solver& solver, const Strings& patterns);

/// In the problem's order. Each chosen solver that is left out has a finding.
std::vector<BuiltSolver> build_solvers(VerifyContext& context, const Strings& patterns);

}  // namespace judge::verify
