#include "verify/audit/scores.hpp"

#include <algorithm>
#include <numeric>

#include "grade/scoring/score.hpp"

namespace judge::verify {

void audit_scores(const Problem& problem, Findings& findings) {
    // Polygon's total is the sum by definition, and a legacy package's is up to its scorers.
    if (problem.aggregation != Aggregation::subtasks || !problem.is_icpc()) return;
    const Group& secret = problem.root.subgroups.back();
    const Subtask& rules = secret.subtask;
    if (secret.subgroups.empty() || !rules.max_score ||
        rules.aggregation == Subtask::ScoreAggregation::pass_fail)
        return;

    std::vector<double> scores;
    Strings parts;
    for (const Group& group : secret.subgroups) {
        scores.push_back(group.subtask.max_score.value());
        parts.push_back(group.name + " " + format_number(scores.back()));
    }
    const bool adds = rules.aggregation == Subtask::ScoreAggregation::sum;
    const double offered =
        adds ? std::accumulate(scores.begin(), scores.end(), 0.0) : std::ranges::min(scores);
    if (!grade::exceeds(offered, *rules.max_score) && !grade::exceeds(*rules.max_score, offered))
        return;
    findings.error(
        "package-invalid", {"secret"},
        with_remedy((adds ? "the groups add up to " : "the least of the groups is worth ") +
                        format_number(grade::tidy_score(offered)) + " (" + list_some(parts, 20) +
                        "), but the max_score of secret is " + format_number(*rules.max_score),
                    "Mend a max_score in test_group.yaml"));
}

}  // namespace judge::verify
