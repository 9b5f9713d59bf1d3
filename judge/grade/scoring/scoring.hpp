// Aggregates tests into groups, a verdict and a score, and decides which tests need not be run.
#pragma once

#include "grade/scoring/legacy.hpp"
#include "grade/scoring/result_collector.hpp"

namespace judge::grade {

/// Fills in a verdict that lists every test and group as not run.
void score_submission(const Problem& problem, ResultSource& results, const Scorer& custom_scorer,
                      bool all_tests, Verdict& verdict);

}  // namespace judge::grade
