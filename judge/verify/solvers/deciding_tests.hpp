// Remembers the tests on which each solver last showed, or broke, its promise.
//
// They go by name, so they outlive edits to the solver and the tests. They only ever change the
// order of runs, and so are kept even under `--no-cache`.
#pragma once

#include "verify/context.hpp"

namespace judge::verify {

/// Safe across threads.
class DecidingTests {
public:
    explicit DecidingTests(const VerifyContext& context);

    /// Those that the problem still has. One that broke the promise comes first.
    std::vector<std::size_t> of(const Solver& solver);
    void remember(const Solver& solver, const SolverResult& result);
    void save() { records_.save(); }

private:
    const Problem& problem_;
    cache::RecordCache records_;
};

}  // namespace judge::verify
