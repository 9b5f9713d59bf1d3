#include "grade/scoring/scoring.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "grade/scoring/score.hpp"
#include "grade/scoring/subtasks.hpp"

namespace judge::grade {
namespace {

// A plain folder's samples may sort last, and they are all that a contestant can be shown.
void pass_over_the_rest(const Problem& problem, std::size_t failed, ResultCollector& collector) {
    const bool runs_samples = problem.format == Format::plain && !problem.tests[failed].sample;
    std::vector<std::size_t> shown;
    for (std::size_t test = failed + 1; test < problem.tests.size(); ++test) {
        if (runs_samples && problem.tests[test].sample) shown.push_back(test);
    }
    collector.pass_over(failed + 1, problem.tests.size(), shown);
}

// Polygon adds up the points that a checker gives, even where no test is said to be worth any.
GroupOutcome score_to_first_failure(const Problem& problem, ResultCollector& collector,
                                    Verdict& verdict) {
    GroupOutcome outcome;
    std::optional<double> total;
    for (std::size_t test = 0; test < problem.tests.size(); ++test) {
        const TestResult& result = collector.take(test);
        if (result.score && problem.format == Format::polygon && !result.score_is_share &&
            problem.tests[test].points != 0)
            total = tidy_score(total.value_or(0) + *result.score);
        if (result.status == Status::ac || outcome.status != Status::ac) continue;
        outcome = {result.status, 0, &result};
        if (total || problem.checker_may_score) continue;
        pass_over_the_rest(problem, test, collector);
        break;
    }
    verdict.score = total;
    return outcome;
}

// The verdict stays that of the pass-fail problem, so a sample can decide it.
GroupOutcome score_equal_shares(const Problem& problem, ResultCollector& collector,
                                Verdict& verdict) {
    const auto secret = std::ranges::count(problem.tests, false, &Test::sample);
    GroupOutcome outcome;
    double total = 0;
    for (std::size_t test = 0; test < problem.tests.size(); ++test) {
        TestResult& result = collector.take(test);
        const bool passed = result.status == Status::ac;
        if (!passed && outcome.status == Status::ac) outcome = {result.status, 0, &result};
        const std::optional<double> stated = std::exchange(result.score, std::nullopt);
        if (problem.tests[test].sample) continue;
        if (passed && !result.score_fault.empty())
            collector.blame_checker(result, result.score_fault);
        if (passed && stated && !result.score_is_share) {
            result.warnings.emplace_back(
                "the checker's points are ignored, as --score-tests counts passed tests.");
        }
        const double worth = shared_points / static_cast<double>(secret);
        const double share = result.score_is_share ? stated.value_or(1) : 1;
        const double earned = passed ? worth * std::min(share, 1.0) : 0;
        result.score = tidy_score(earned);
        result.max_score = tidy_score(worth);
        total += earned;
    }
    verdict.score = tidy_score(total);
    return outcome;
}

// Each test is scored by its own group's rules, but nothing is added up.
GroupOutcome score_chosen_tests(const Problem& problem, ResultCollector& collector) {
    GroupOutcome outcome;
    for (const Group& group : problem.root.subgroups) {
        GroupOutcome own;
        if (problem.aggregation == Aggregation::subtasks) {
            own = score_subtask_test(problem, collector, group);
        } else {
            own = score_legacy_test(problem, collector, group.first_test, group);
        }
        if (outcome.status != Status::ac) continue;
        outcome = own;
        if (own.status == Status::ac || problem.scored || problem.scores_tests ||
            problem.checker_may_score)
            continue;
        collector.pass_over(group.end_test, problem.tests.size());
        break;
    }
    return outcome;
}

GroupOutcome score_all_tests(const Problem& problem, ResultCollector& collector,
                             const Scorer& custom_scorer, Verdict& verdict) {
    if (problem.scores_tests) return score_equal_shares(problem, collector, verdict);
    if (problem.aggregation == Aggregation::subtasks) return score_subtasks(problem, collector);
    if (problem.aggregation == Aggregation::legacy_scorers)
        return score_legacy(problem, collector, custom_scorer);
    return score_to_first_failure(problem, collector, verdict);
}

// The legacy format ignores the score of a submission that is not accepted.
std::optional<double> final_score(const Problem& problem, const GroupOutcome& outcome) {
    if (problem.aggregation != Aggregation::legacy_scorers || outcome.status == Status::ac)
        return outcome.score;
    return problem.lower_is_better ? std::nullopt : std::optional(0.0);
}

// Groups that no rule has graded show how their tests went.
void fill_remaining_groups(const Group& parent, ResultCollector& collector) {
    for (const Group& group : parent.subgroups) {
        GroupResult& result = collector.result_of(group);
        if (result.status == Status::skip && !result.score)
            result.status = collector.status_by_tests(group);
        fill_remaining_groups(group, collector);
    }
}

}  // namespace

void score_submission(const Problem& problem, ResultSource& results, const Scorer& custom_scorer,
                      bool all_tests, Verdict& verdict) {
    ResultCollector collector(results, all_tests, verdict);
    try {
        if (problem.tests_left_out)
            return set_outcome(score_chosen_tests(problem, collector), verdict);
        const GroupOutcome outcome = score_all_tests(problem, collector, custom_scorer, verdict);
        set_outcome(outcome, verdict);
        if (problem.scored) verdict.score = final_score(problem, outcome);
    } catch (const JudgeError& error) {
        verdict.status = Status::je;
        verdict.message = error.message().map(escape_text);
        const auto ran = std::find_if(verdict.tests.rbegin(), verdict.tests.rend(),
                                      [](const auto& test) { return test.status != Status::skip; });
        collector.pass_over(static_cast<std::size_t>(verdict.tests.rend() - ran),
                            verdict.tests.size());
    }
    if (!problem.tests_left_out) fill_remaining_groups(problem.root, collector);
}

}  // namespace judge::grade
