// Works out the time limit of a package that states none, from how long its solvers take here.
#pragma once

#include "grade/grade.hpp"

namespace judge::prepare {

struct Timing {
    /// Time the solvers even if they have been timed before.
    bool fresh = false;
    grade::TestRunner runner = grade::run_test;
};

/// The rule's multiple of the slowest accepted time, rounded up to its resolution.
Duration time_limit_for(Duration slowest, const TimeRule& rule);

/// The problem must have a `time_rule`, and its tests. The timing is cached for as long as the
/// problem's fingerprint, the solvers and their toolchains stay the same.
/// Throws an InputError if there is no solver to time.
grade::Prepared with_derived_time_limit(const grade::PreparedProblem& problem,
                                        grade::Context& context, const Timing& timing = {});

}  // namespace judge::prepare
