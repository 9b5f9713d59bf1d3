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

/// Builds a program into the cache, for a later stage to find there.
using BuildJob = std::function<void()>;

/// Whether any of the patterns of `--solver` fits, or there are none.
bool is_chosen(const Solver& solver, const Strings& patterns);

/// The chosen solvers, in the problem's order.
class SolverBuilds {
public:
    SolverBuilds(VerifyContext& context, const Strings& patterns);

    std::size_t size() const { return attempts_.size(); }
    const Solver& solver(std::size_t index) const { return *attempts_[index].built.solver; }
    /// Builds it unless that has been tried. Null if it cannot run. Threads may each build another.
    const BuiltSolver* build(std::size_t index);
    /// Builds the rest. Each solver that is left out gets a finding.
    std::vector<BuiltSolver> finish();

private:
    struct Attempt {
        BuiltSolver built;
        bool is_made = false;
        bool is_stray_file = false;
        /// Kept so that findings come in the solvers' order.
        std::exception_ptr failure;
    };

    void make(Attempt& attempt);

    VerifyContext& context_;
    std::vector<Attempt> attempts_;
};

}  // namespace judge::verify
