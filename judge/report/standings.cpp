#include "report/standings.hpp"

#include <algorithm>
#include <set>

namespace judge::report {
namespace {

// A judge error outranks a rejection, since it may yet turn out accepted.
auto merit_of(const Submission& submission) {
    const Verdict& verdict = submission.verdict;
    const bool accepted = submission.error.empty() && verdict.status == Status::ac;
    const double score = verdict.score.value_or(0);
    return std::tuple(submission.error.empty(), verdict.lower_is_better && accepted,
                      verdict.lower_is_better ? -score : score, accepted,
                      verdict.status == Status::je, verdict.status != Status::ce);
}

void add_up(const std::vector<Submission>& submissions, Standings::Row& row) {
    for (const auto& [problem, best] : row.best) {
        const Verdict& verdict = submissions[best].verdict;
        row.solved += is_solved(submissions[best]) ? 1 : 0;
        if (verdict.score && !verdict.lower_is_better)
            row.score = std::round((row.score.value_or(0) + *verdict.score) * 1e6) / 1e6;
    }
}

}  // namespace

Standings standings_of(const std::vector<Submission>& submissions) {
    // A mistyped name makes no column.
    std::set<std::string> problems;
    std::set<std::string> scored;
    for (const Submission& submission : submissions) {
        if (!submission.error.empty() || submission.author.empty()) continue;
        const Verdict& verdict = submission.verdict;
        problems.insert(verdict.problem);
        if (verdict.score || verdict.max_score) scored.insert(verdict.problem);
    }
    Standings standings{{problems.begin(), problems.end()}};
    std::ranges::sort(standings.problems, natural_less);
    std::map<std::string, std::size_t> columns;
    for (const std::string& problem : standings.problems) columns.emplace(problem, columns.size());

    std::map<std::string, Standings::Row> rows;
    for (std::size_t index = 0; index < submissions.size(); ++index) {
        const Submission& submission = submissions[index];
        if (submission.author.empty()) continue;
        Standings::Row& row = rows[submission.author];
        row.author = submission.author;
        const auto column = columns.find(submission.verdict.problem);
        if (column == columns.end()) continue;
        std::size_t& best = row.best.try_emplace(column->second, index).first->second;
        if (merit_of(submission) > merit_of(submissions[best])) best = index;
    }
    for (auto& [author, row] : rows) {
        add_up(submissions, row);
        standings.rows.push_back(std::move(row));
    }
    const auto rank = [by_score = scored == problems](const Standings::Row& row) {
        return std::tuple(by_score ? 0 : row.solved, row.score.value_or(0), row.solved);
    };
    std::ranges::sort(
        standings.rows, [&rank](const Standings::Row& left, const Standings::Row& right) {
            return rank(left) != rank(right) ? rank(left) > rank(right)
                                             : natural_less(left.author, right.author);
        });
    return standings;
}

bool is_solved(const Submission& submission) {
    const Verdict& verdict = submission.verdict;
    const bool is_partial =
        !verdict.lower_is_better && falls_short(verdict.score, verdict.max_score);
    return submission.error.empty() && verdict.status == Status::ac && !is_partial;
}

std::string outcome_of(const Submission& submission) {
    return submission.error.empty() ? name_of(submission.verdict.status) : unusable_outcome;
}

std::vector<std::pair<std::string, std::size_t>> count_outcomes(
    const std::vector<Submission>& submissions) {
    std::map<std::string, std::size_t> counts;
    for (const Submission& submission : submissions) ++counts[outcome_of(submission)];
    std::vector<std::pair<std::string, std::size_t>> ordered;
    ordered.reserve(std::size(submission_statuses) + 1);
    for (const Status status : submission_statuses)
        ordered.emplace_back(name_of(status), counts[name_of(status)]);
    ordered.emplace_back(unusable_outcome, counts[unusable_outcome]);
    std::erase_if(ordered, [](const auto& count) { return count.second == 0; });
    return ordered;
}

}  // namespace judge::report
