#include "authoring/export/scoring.hpp"

#include <algorithm>
#include <cmath>

#include "authoring/export/refusals.hpp"
#include "grade/scoring/score.hpp"

namespace judge::authoring {
namespace {

using ScoreAggregation = Subtask::ScoreAggregation;

std::string range_end(double score) {
    return !std::isinf(score) ? format_number(score) : score < 0 ? "-inf" : "+inf";
}

// Every key is stated, so that nothing depends on what is inherited.
YamlMap scorer_keys(ScorerSettings scorer, bool is_root, bool scored) {
    if (!is_root && !scorer.custom) std::erase(scorer.flags, "ignore_sample");
    YamlMap keys;
    keys.word("on_reject", scorer.stop_on_reject ? "break" : "continue")
        .word("grading", scorer.custom ? "custom" : "default")
        .text("grader_flags", join(scorer.flags, " "));
    if (!scored) return keys;
    return keys.number("accept_score", scorer.accept_score)
        .number("reject_score", scorer.reject_score)
        .text("range", range_end(scorer.least_score) + " " + range_end(scorer.most_score));
}

bool has_scorer_flags(const Group& group) {
    return !group.scorer.flags.empty() || std::ranges::any_of(group.subgroups, has_scorer_flags);
}

YamlMap subtask_keys(const Job& job, const Group& group) {
    const Subtask& rules = group.subtask;
    YamlMap keys;
    if (group.name.empty() || !rules.counts) return keys;
    if (!rules.max_score) {
        keys.word("max_score", "unbounded");
    } else if (*rules.max_score == std::floor(*rules.max_score)) {
        keys.number("max_score", *rules.max_score);
    } else {
        refuse(job.problem, group.name, job.version,
               "a group worth " + format_number(*rules.max_score) + " points",
               "Scale the points to whole numbers");
    }
    keys.word("score_aggregation", rules.aggregation == ScoreAggregation::sum   ? "sum"
                                   : rules.aggregation == ScoreAggregation::min ? "min"
                                                                                : "pass-fail");
    if (!rules.requires_groups.empty()) keys.texts("require_pass", rules.requires_groups);
    return keys;
}

}  // namespace

ScorerSettings as_scorer(const Group& group) {
    const Subtask& rules = group.subtask;
    const bool sums = rules.aggregation == ScoreAggregation::sum;
    const double most = rules.counts ? grade::tidy_score(rules.max_score.value_or(0)) : 0;
    const auto tests = static_cast<double>(group.end_test - group.first_test);
    Strings flags{"first_error", sums ? "sum" : "min"};
    // Under `min`, a group with a rejected child scores nothing in any case.
    if (group.name.empty()) {
        flags.emplace_back("ignore_sample");
    } else if (sums && rules.counts) {
        flags.emplace_back("accept_if_any_accepted");
    }
    return {.stop_on_reject = !sums && group.subgroups.empty(),
            .flags = flags,
            .accept_score = !group.subgroups.empty() ? 0
                            : sums                   ? most / tests
                                                     : most,
            .least_score = 0,
            .most_score = most};
}

bool looks_past_first_failure(const Group& group) {
    return !group.scorer.stop_on_reject || has(group.scorer.flags, "always_accept") ||
           has(group.scorer.flags, "accept_if_any_accepted") ||
           std::ranges::any_of(group.subgroups, looks_past_first_failure);
}

YamlMap scoring_keys(const Job& job, const Group& group) {
    const Problem& problem = job.problem;
    if (!job.legacy()) return problem.scored ? subtask_keys(job, group) : YamlMap();
    if (!problem.scored && !looks_past_first_failure(problem.root)) return {};
    if (!problem.scored && !has_scorer_flags(problem.root))
        return YamlMap().word("on_reject", group.scorer.stop_on_reject ? "break" : "continue");
    if (problem.aggregation != Aggregation::subtasks)
        return scorer_keys(group.scorer, group.name.empty(), problem.scored);
    const ScorerSettings scorer = as_scorer(group);
    if (has(scorer.flags, "accept_if_any_accepted")) {
        job.contents.note(
            "data: a submission that earns part of the score is AC in this package, as the legacy "
            "format gives a rejected one no score.");
    }
    return scorer_keys(scorer, group.name.empty(), true);
}

}  // namespace judge::authoring
