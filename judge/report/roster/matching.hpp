// Finds the students whom a result belongs to.
#pragma once

#include "model/results.hpp"
#include "report/roster/roster.hpp"

namespace judge::report {

struct Match {
    /// Indices into the roster's students. There are several for a group's hand-in.
    std::vector<std::size_t> students;
    /// Why there are none.
    std::string reason;
    /// Why the student may be another person, or empty.
    std::string doubt;
};

/// One for each submission.
std::vector<Match> match_students(const std::vector<Submission>& submissions, const Roster& roster);

}  // namespace judge::report
