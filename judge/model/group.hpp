// Groups of tests, and the rules by which their results are aggregated into a verdict and a score.
#pragma once

#include <limits>
#include <optional>

#include "base/text.hpp"

namespace judge {

/// Whose rules aggregate the results. Without either, the first failing test decides.
enum class Aggregation { first_failure, legacy_scorers, subtasks };

/// The legacy ICPC format's `testdata.yaml`.
struct ScorerSettings {
    bool stop_on_reject = true;
    /// Use the problem's own scorer in place of the default one.
    bool custom = false;
    Strings flags;
    double accept_score = 1;
    double reject_score = 0;
    double least_score = -std::numeric_limits<double>::infinity();
    double most_score = std::numeric_limits<double>::infinity();
};

/// The 2025-09 ICPC format's scoring, which Polygon's and CMS's map onto.
struct Subtask {
    enum class ScoreAggregation { pass_fail, sum, min, product };
    ScoreAggregation aggregation = ScoreAggregation::sum;
    /// Absent if unbounded.
    std::optional<double> max_score;
    /// Earlier groups, all of whose tests must be accepted.
    Strings requires_groups;
    /// False for samples, which affect neither the score nor the verdict unless required.
    bool counts = true;
    /// In a pass-fail group, a test passes if the checker's number is above 0 and at most this.
    std::optional<double> threshold;
};

/// A run of consecutive tests. Those that no subgroup covers are its own.
struct Group {
    std::string name;
    std::size_t first_test = 0;
    std::size_t end_test = 0;
    std::vector<Group> subgroups;
    ScorerSettings scorer;
    Subtask subtask;
};

/// Calls `on_test(index)` and `on_group(subgroup)` for a group's children, in order.
void for_each_child(const Group& group, auto&& on_test, auto&& on_group) {
    std::size_t test = group.first_test;
    for (const Group& subgroup : group.subgroups) {
        for (; test < subgroup.first_test; ++test) on_test(test);
        on_group(subgroup);
        test = subgroup.end_test;
    }
    for (; test < group.end_test; ++test) on_test(test);
}

}  // namespace judge
