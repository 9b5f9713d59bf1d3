// What an olympiad's jury promises of a solver on some subtasks.
#pragma once

#include "model/problem.hpp"

namespace judge::package {

/// One of TPS's verdicts, or of task-maker's checks.
struct Promise {
    enum class Kind { correct, partial, short_of_full, failure };

    Kind kind = Kind::correct;
    /// Some test gets one of these, for a `failure`.
    Statuses statuses;
};

/// Holds the solver to the promise on these groups together, or if there are none, on all tests.
void add_promise(const Promise& promise, const std::string& origin, const Strings& groups,
                 const Problem& problem, Solver& solver);

}  // namespace judge::package
