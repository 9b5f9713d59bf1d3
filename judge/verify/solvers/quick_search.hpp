// Picks the tests that `--quick` runs a solver on, likeliest first, until its promise is shown.
#pragma once

#include "verify/solvers/deciding_tests.hpp"

namespace judge::verify {

/// Whether single tests can show all that the solver promises, with no verdict or score added up.
bool is_shown_by_tests(const Solver& solver, const Problem& problem);

class QuickSearch {
public:
    QuickSearch(const Solver& solver, VerifyContext& context, DecidingTests& last_time);

    /// The next test that is worth running, given the results so far. None comes twice.
    std::optional<std::size_t> next();
    /// Whether `next` would give a test.
    bool has_next();
    /// Whether the result leaves nothing to look for: it shows the last promise, or breaks one.
    bool note(std::size_t test, Status status);

private:
    bool wants(std::size_t test) const;

    const Solver& solver_;
    /// The expectations for which no test has yet had the promised verdict.
    std::vector<const Expectation*> open_;
    /// These run in any case: they decided last time, or the promise is that they all pass.
    std::set<std::size_t> needed_;
    std::vector<std::size_t> order_;
    std::size_t position_ = 0;
    std::vector<bool> taken_;
    bool is_broken_ = false;
};

}  // namespace judge::verify
