#include "grade/scoring/result_collector.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"

namespace judge::grade {
namespace {

std::string cite(const TestResult& test) {
    return test.name + ": " + test.reason();
}

std::optional<double> max_score_of(const Group& group, const Problem& problem) {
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
    verdict.message = outcome.cause != nullptr ? cite(*outcome.cause) : "the grader rejected it";
}

void list_as_skipped(const Problem& problem, Verdict& verdict) {
    verdict.tests.clear();
    verdict.groups.clear();
    for (const Test& test : problem.tests) {
        TestResult& result = verdict.tests.emplace_back();
        result.name = escape_line(test.name);
        // Of these, contestants see only a stand-in or a dialogue.
        result.sample = test.sample && !test.display_overridden && !problem.interactor;
    }
    verdict.lower_is_better = problem.scored && problem.lower_is_better;
    list_groups(problem.root, problem, verdict);
    verdict.max_score = max_score_of(problem.root, problem);
}

ResultCollector::ResultCollector(ResultSource& results, bool all_tests, Verdict& verdict)
    : results_(results), all_tests_(all_tests), verdict_(verdict) {
    for (GroupResult& group : verdict.groups) groups_[group.name] = &group;
}

TestResult& ResultCollector::record(std::size_t test) {
    TestResult result = results_.take(test);
    result.name = std::move(verdict_.tests[test].name);
    result.sample = verdict_.tests[test].sample;
    std::size_t& room =
        result.status == Status::ac ? room_for_passed_images_ : room_for_failed_images_;
    if (result.image.size() > room) result.image.clear();
    room -= result.image.size();
    return verdict_.tests[test] = std::move(result);
}

TestResult& ResultCollector::take(std::size_t test) {
    TestResult& result = record(test);
    if (result.status == Status::je) throw JudgeError(cite(result));
    return result;
}

void ResultCollector::pass_over(std::size_t first, std::size_t end) {
    if (!all_tests_) return results_.drop(first, end);
    for (std::size_t test = first; test < end; ++test) record(test).score.reset();
}

void ResultCollector::blame_checker(TestResult& test, const std::string& fault) {
    static_cast<CheckResult&>(test) = {Status::je, "the checker " + fault};
    throw JudgeError(cite(test));
}

GroupResult& ResultCollector::result_of(const Group& group) {
    return group.name.empty() ? root_ : *groups_.at(escape_line(group.name));
}

const TestResult* ResultCollector::first_failure(const Group& group) const {
    for (std::size_t test = group.first_test; test < group.end_test; ++test) {
        const TestResult& result = verdict_.tests[test];
        if (result.status != Status::ac && result.status != Status::skip) return &result;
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
