// Each author's best submission to each problem.
#pragma once

#include "model/results.hpp"

namespace judge::report {

struct Standings {
    struct Row {
        std::string author;
        /// From the index of each problem tried to an index into the submissions.
        std::map<std::size_t, std::size_t> best;
        std::size_t solved = 0;
        /// Over the problems where more is better. Absent if there are none.
        std::optional<double> score;
    };

    Strings problems;
    /// The best first: by score if every problem has one, else by the number solved. Empty if no
    /// submission has an author.
    std::vector<Row> rows;
};

Standings standings_of(const std::vector<Submission>& submissions);

/// Accepted, and with the full score where there is one.
bool is_solved(const Submission& submission);
/// For an entry that could not be graded.
constexpr const char* unusable_outcome = "UNUSABLE";
/// That, or `AC` and so on.
std::string outcome_of(const Submission& submission);
/// How many have each outcome, in the usual order and without the zeros.
std::vector<std::pair<std::string, std::size_t>> count_outcomes(
    const std::vector<Submission>& submissions);

}  // namespace judge::report
