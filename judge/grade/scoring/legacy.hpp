// Aggregates results with the legacy ICPC format's scorers, which it calls graders: the default
// one, or the problem's own.
#pragma once

#include <functional>

#include "grade/scoring/result_collector.hpp"

namespace judge::grade {

/// Runs the problem's scorer with these arguments and this input, and gives what it prints.
using Scorer = std::function<std::string(const Strings& flags, const std::string& input)>;

/// Throws a JudgeError if a scorer fails or a score is out of its range.
GroupOutcome score_legacy(const Problem& problem, ResultCollector& collector, const Scorer& custom);
/// One of the group's own tests.
GroupOutcome score_legacy_test(const Problem& problem, ResultCollector& collector, std::size_t test,
                               const Group& group);

}  // namespace judge::grade
