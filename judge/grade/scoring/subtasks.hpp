// Scores by the 2025-09 ICPC format's rules, which also serve Polygon's groups and CMS's subtasks.
#pragma once

#include "grade/scoring/result_collector.hpp"

namespace judge::grade {

/// Throws a JudgeError where the checker's scores break the format's rules.
GroupOutcome score_subtasks(const Problem& problem, ResultCollector& collector);
/// The same for the only test of a group, which itself gets no result.
GroupOutcome score_subtask_test(const Problem& problem, ResultCollector& collector,
                                const Group& group);

}  // namespace judge::grade
