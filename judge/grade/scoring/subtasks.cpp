#include "grade/scoring/subtasks.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "grade/scoring/score.hpp"

namespace judge::grade {
namespace {

using ScoreAggregation = Subtask::ScoreAggregation;

// Without a checker, an accepted output measures 1, as in CMS.
void hold_to_threshold(TestResult& result, double threshold) {
    const double measure = std::exchange(result.score, std::nullopt).value_or(1);
    if (result.status != Status::ac || measure <= threshold) return;
    result.status = Status::wa;
    result.message = about_test("the outcome " + format_number(measure) +
                                " is above the threshold of " + format_number(threshold));
}

class SubtaskScorer {
public:
    SubtaskScorer(const Problem& problem, ResultCollector& collector)
        : problem_(problem), collector_(collector) {}

    GroupOutcome aggregate(const Group& group) {
        const GroupOutcome outcome = aggregate_if_allowed(group);
        outcomes_[group.name] = outcome;
        if (group.subtask.counts) collector_.result_of(group).score = outcome.score;
        return outcome;
    }

    GroupOutcome score_test(std::size_t test, const Group& group) {
        TestResult& result = collector_.take(test);
        const bool all_or_nothing = group.subtask.aggregation == ScoreAggregation::pass_fail;
        const bool is_icpc = problem_.protocol == Protocol::icpc;
        if (group.subtask.threshold) hold_to_threshold(result, *group.subtask.threshold);
        if (all_or_nothing && !is_icpc && result.score_is_share && result.score.value_or(1) < 1) {
            result.status = Status::wa;
        }
        const GroupOutcome unscored{result.status, 0,
                                    result.status == Status::ac ? nullptr : &result};
        const std::optional<double> worth = worth_of(test, group);
        // Polygon's samples are worth nothing, whatever the checker gives them.
        if (!group.subtask.counts || (!is_icpc && worth == 0)) {
            result.score.reset();
            return unscored;
        }
        if (!result.score_fault.empty()) collector_.blame_checker(result, result.score_fault);
        if (result.score && is_icpc && (all_or_nothing || result.status != Status::ac)) {
            collector_.blame_checker(
                result, for_anyone(all_or_nothing ? "gave a score in a pass-fail group"
                                                  : "gave a score to an output that it rejected"));
        }
        if (all_or_nothing) return unscored;
        const double score = result.status == Status::ac ? accepted_score(result, worth) : 0;
        result.score = tidy_score(score);
        if (worth) result.max_score = tidy_score(*worth);

        // Under `min`, a test with points of its own gives its group the share that it earned.
        const auto& most = group.subtask.max_score;
        const bool scaled = group.subtask.aggregation == ScoreAggregation::min && most && worth > 0;
        return {result.status, scaled ? score / *worth * *most : score, unscored.cause};
    }

private:
    GroupOutcome aggregate_if_allowed(const Group& group) {
        for (const std::string& name : group.subtask.requires_groups) {
            const GroupOutcome required = outcomes_.at(name);
            if (required.status == Status::ac) continue;
            collector_.pass_over(group.first_test, group.end_test);
            score_nothing(group);
            return {required.status, 0, required.cause};
        }
        const GroupOutcome outcome = aggregate_children(group);
        collector_.result_of(group).status = outcome.status;
        return outcome;
    }

    void score_nothing(const Group& group) {
        for (const Group& subgroup : group.subgroups) collector_.result_of(subgroup).score = 0;
    }

    GroupOutcome aggregate_children(const Group& group) {
        const Subtask& rules = group.subtask;
        GroupOutcome total;
        std::vector<double> scores;
        // Only a group of tests alone is ever settled early.
        bool settled = false;
        const auto add = [&](const GroupOutcome& child) {
            if (total.status == Status::ac) total = child;
            scores.push_back(child.score);
        };
        for_each_child(
            group,
            [&](std::size_t test) {
                if (settled) return;
                add(score_test(test, group));
                settled = total.status != Status::ac && rules.aggregation != ScoreAggregation::sum;
                if (settled) collector_.pass_over(test + 1, group.end_test);
            },
            [&](const Group& subgroup) {
                const GroupOutcome child = aggregate(subgroup);
                if (subgroup.subtask.counts) add(child);
            });

        total.score = 0;
        if (rules.aggregation == ScoreAggregation::sum) {
            for (const double score : scores) total.score += score;
        } else if (total.status == Status::ac && rules.aggregation == ScoreAggregation::pass_fail) {
            total.score = rules.max_score.value_or(0);
        } else if (rules.aggregation == ScoreAggregation::product && rules.max_score > 0) {
            total.score = *rules.max_score;
            for (const double score : scores) total.score *= score / *rules.max_score;
        } else if (rules.aggregation == ScoreAggregation::min && !scores.empty()) {
            total.score = *std::min_element(scores.begin(), scores.end());
        }
        if (rules.max_score && exceeds(total.score, *rules.max_score)) {
            throw JudgeError(for_anyone(group.name + ": its score of " +
                                        format_number(total.score) + " is above its max_score of " +
                                        format_number(*rules.max_score)));
        }
        total.score = tidy_score(total.score);
        return total;
    }

    std::optional<double> worth_of(std::size_t test, const Group& group) const {
        const Subtask& rules = group.subtask;
        if (problem_.tests[test].points) return problem_.tests[test].points;
        if (!rules.max_score || rules.aggregation != ScoreAggregation::sum) return rules.max_score;
        return *rules.max_score / static_cast<double>(group.end_test - group.first_test);
    }

    double accepted_score(TestResult& result, std::optional<double> worth) {
        if (!worth && (!result.score || result.score_is_share)) {
            collector_.blame_checker(
                result, for_anyone("wrote no score.txt, which a test with no max_score needs"));
        }
        if (!result.score) return *worth;
        const double score = result.score_is_share ? *result.score * *worth : *result.score;
        if (score >= 0 && (!worth || !exceeds(score, *worth))) return score;
        collector_.blame_checker(
            result, for_jury_or("gave the score " + format_number(score) +
                                    (score < 0 ? ", which is negative"
                                               : " to a test worth " + format_number(*worth)),
                                "gave a score that is out of range"));
    }

    const Problem& problem_;
    ResultCollector& collector_;
    std::map<std::string, GroupOutcome> outcomes_;
};

}  // namespace

GroupOutcome score_subtasks(const Problem& problem, ResultCollector& collector) {
    return SubtaskScorer(problem, collector).aggregate(problem.root);
}

GroupOutcome score_subtask_test(const Problem& problem, ResultCollector& collector,
                                const Group& group) {
    return SubtaskScorer(problem, collector).score_test(group.first_test, group);
}

}  // namespace judge::grade
