#include "grade/scoring/result_collector.hpp"

#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"

namespace judge::grade {
namespace {

void let_decide(const TestResult& test, Verdict& verdict) {
    verdict.deciding_test = static_cast<std::size_t>(&test - verdict.tests.data());
    verdict.message = for_anyone(test.name + ": ") + test.reason();
}

std::optional<double> max_score_of(const Group& group, const Problem& problem) {
    if (problem.tests_left_out) return std::nullopt;
    if (problem.scores_tests && &group == &problem.root) return shared_points;
    if (!problem.scored) return std::nullopt;
    if (problem.aggregation == Aggregation::subtasks) return group.subtask.max_score;
    const bool bounded = !problem.lower_is_better && std::isfinite(group.scorer.most_score);
    return bounded ? std::optional(group.scorer.most_score) : std::nullopt;
}

void list_groups(const Group& parent, const Problem& problem, Verdict& verdict) {
    for (const Group& group : parent.subgroups) {
        verdict.groups.push_back(
            {.name = escape_line(group.name), .max_score = max_score_of(group, problem)});
        list_groups(group, problem, verdict);
    }
}

}  // namespace

void set_outcome(const GroupOutcome& outcome, Verdict& verdict) {
    verdict.status = outcome.status;
    if (outcome.status == Status::ac) return;
    if (outcome.cause != nullptr) return let_decide(*outcome.cause, verdict);
    verdict.message = for_anyone("the grader rejected it");
}

void list_as_skipped(const Problem& problem, Verdict& verdict) {
    verdict.tests.clear();
    verdict.groups.clear();
    verdict.deciding_test.reset();
    for (const Test& test : problem.tests) {
        TestResult& result = verdict.tests.emplace_back();
        result.name = escape_line(test.name);
        // Of these, contestants see only a stand-in or a dialogue.
        const bool can_be_shown =
            !test.display_overridden && traits_of(problem.task).has_model_outputs;
        result.sample = can_be_shown && test.sample;
        const bool has_feedback = test.full_feedback.value_or(test.sample);
        result.full_feedback = can_be_shown && has_feedback;
        result.public_dialogue =
            traits_of(problem.task).has_dialogue && has_feedback && !test.display_overridden;
    }
    verdict.lower_is_better = problem.scored && problem.lower_is_better;
    if (!problem.tests_left_out) list_groups(problem.root, problem, verdict);
    verdict.max_score = max_score_of(problem.root, problem);
}

TestResult as_listed(TestResult result, const TestResult& listed) {
    result.name = listed.name;
    result.sample = listed.sample;
    result.full_feedback = listed.full_feedback;
    result.public_dialogue = listed.public_dialogue;
    return result;
}

ResultCollector::ResultCollector(ResultSource& results, bool all_tests, Verdict& verdict)
    : results_(results), all_tests_(all_tests), verdict_(verdict) {
    for (GroupResult& group : verdict.groups) groups_[group.name] = &group;
}

TestResult& ResultCollector::record(std::size_t test) {
    TestResult result = as_listed(results_.take(test), verdict_.tests[test]);
    std::size_t& room =
        result.status == Status::ac ? room_for_passed_images_ : room_for_failed_images_;
    for (std::string* image : {&result.image, &result.team_image}) {
        if (image->size() > room) image->clear();
        room -= image->size();
    }
    return verdict_.tests[test] = std::move(result);
}

TestResult& ResultCollector::take(std::size_t test) {
    TestResult& result = record(test);
    if (result.status == Status::je) give_up_at(result);
    return result;
}

void ResultCollector::pass_over(std::size_t first, std::size_t end,
                                const std::vector<std::size_t>& shown) {
    if (all_tests_) {
        for (std::size_t test = first; test < end; ++test) record(test).score.reset();
        return;
    }
    for (const std::size_t test : shown) results_.drop(std::exchange(first, test + 1), test);
    results_.drop(first, end);
    for (const std::size_t test : shown) record(test).score.reset();
}

void ResultCollector::blame_checker(TestResult& test, const Message& fault) {
    static_cast<CheckResult&>(test) = {Status::je, for_anyone("the checker ") + fault};
    give_up_at(test);
}

void ResultCollector::give_up_at(const TestResult& test) {
    let_decide(test, verdict_);
    throw JudgeError(verdict_.message);
}

GroupResult& ResultCollector::result_of(const Group& group) {
    return group.name.empty() ? root_ : *groups_.at(escape_line(group.name));
}

const TestResult* ResultCollector::first_failure(const Group& group) const {
    for (std::size_t test = group.first_test; test < group.end_test; ++test) {
        const TestResult& result = verdict_.tests[test];
        if (result.has_failed()) return &result;
    }
    return nullptr;
}

Status ResultCollector::status_by_tests(const Group& group) const {
    if (const TestResult* failure = first_failure(group)) return failure->status;
    for (std::size_t test = group.first_test; test < group.end_test; ++test) {
        if (verdict_.tests[test].status == Status::skip) return Status::skip;
    }
    return Status::ac;
}

}  // namespace judge::grade
