// Gets an interactive test's dialogue by running the test again. Recording slows every exchange,
// so the run that decides the verdict and the times is never recorded.
#pragma once

#include "grade/pass.hpp"

namespace judge::grade {

/// Adds to the result's excerpts the dialogue of a run that ended alike, or else a warning.
void add_dialogue(const TestJob& job, const check::Case& data, TestResult& result);

}  // namespace judge::grade
