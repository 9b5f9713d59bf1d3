// Works out the time limit of a package that states none, from how long its solvers take here.
#pragma once

#include "grade/grade.hpp"

namespace judge::prepare {

struct Timing {
    /// Time the solvers even if they have been timed before.
    bool fresh = false;
    grade::TestRunner runner = grade::run_test;
};

/// Sets the limit and says so. It is cached for as long as the solvers, their toolchains and the
/// tests stay the same. Throws an InputError if there is no solver to time.
void derive_time_limit(grade::ReadyProblem& problem, grade::Context& context,
                       const Timing& timing = {});

}  // namespace judge::prepare
