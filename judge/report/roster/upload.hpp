// A roster with the grades filled in, and whom the teacher still has to look at.
#pragma once

#include "model/results.hpp"
#include "report/roster/roster.hpp"

namespace judge::report {

/// A student, or the author of a hand-in.
struct Listed {
    std::string name;
    std::string id;
    /// A sentence, or empty if the list's name says it all.
    std::string reason;
};

struct Upload {
    std::string csv;
    /// The heading of the column that was filled in.
    std::string column;
    std::size_t students = 0;
    std::size_t graded = 0;
    /// The grades of these two lists stay as they were.
    std::vector<Listed> no_hand_in;
    std::vector<Listed> not_graded;
    std::vector<Listed> no_student;
    std::vector<Listed> late;
    /// Graded, but with something to check.
    std::vector<Listed> notes;
    /// About the whole class.
    Strings warnings;
};

using RosterReader = Roster (*)(Sheet, const ColumnChoice&);

/// `column` is the user's choice, or empty. Throws an InputError if no result is a student's, or a
/// problem's scores cannot be scaled.
Upload fill_in(const std::vector<Submission>& submissions, Sheet sheet, RosterReader read,
               const std::string& column);

}  // namespace judge::report
