// Decides which of a solver's runs go on past the time limit.
#pragma once

#include <mutex>
#include <ranges>
#include <set>

#include "model/problem.hpp"

namespace judge::verify {

/// Safe across threads.
class StoppingRule {
public:
    StoppingRule(const Solver& solver, const Problem& problem)
        : solver_(solver), problem_(problem) {}

    /// The solver has passed the limit by the margin on this test.
    void note_margin(std::size_t test);
    /// Whether nothing that is expected of the solver depends any more on its time on this test.
    bool stops_at_limit(std::size_t test) const;

private:
    using Tests = std::ranges::subrange<std::set<std::size_t>::const_iterator>;

    Tests margins_before(std::size_t test) const;
    bool ignores_timing(const Expectation& expectation, std::size_t test) const;
    bool has_margin_in_group_of(std::size_t test) const;

    const Solver& solver_;
    const Problem& problem_;
    mutable std::mutex mutex_;
    std::set<std::size_t> with_margin_;
};

}  // namespace judge::verify
