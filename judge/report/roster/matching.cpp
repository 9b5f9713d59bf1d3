#include "report/roster/matching.hpp"

#include <algorithm>

#include "base/encoding.hpp"

namespace judge::report {
namespace {

using StudentIndex = std::map<std::string, std::vector<std::size_t>>;

// As Moodle spells a name in a download.
std::string as_in_file_names(const std::string& name) {
    std::string spelt = replace_all(name, "_", " ");
    std::erase_if(spelt, [](char byte) {
        return std::string_view(R"(&<>"`|':\/)").find(byte) != std::string_view::npos;
    });
    return spelt;
}

StudentIndex index_groups(const Roster& roster, std::size_t column) {
    StudentIndex groups;
    for (std::size_t index = 0; index < roster.students.size(); ++index) {
        const std::string name = roster.sheet.cell(roster.students[index].row, column);
        if (!name.empty()) groups[as_in_file_names(escape_line(name))].push_back(index);
    }
    return groups;
}

class StudentFinder {
public:
    StudentFinder(const std::vector<Submission>& submissions, const Roster& roster) {
        for (std::size_t index = 0; index < roster.students.size(); ++index) {
            const Student& student = roster.students[index];
            by_id_[student.id].push_back(index);
            for (std::size_t column = 0; column < roster.end_of_identity; ++column) {
                auto& holders = by_cell_[escape_line(roster.sheet.cell(student.row, column))];
                if (holders.empty() || holders.back() != index) holders.push_back(index);
            }
        }
        by_cell_.erase("");
        if (roster.group_column) groups_ = index_groups(roster, *roster.group_column);
        for (const std::size_t column : roster.possible_group_columns) {
            StudentIndex groups = index_groups(roster, column);
            const auto is_by_group = [&groups](const Submission& submission) {
                return is_numeric_id(submission.tags.author_id) &&
                       groups.contains(as_in_file_names(submission.author));
            };
            if (!groups_ && std::ranges::any_of(submissions, is_by_group))
                groups_ = std::move(groups);
        }
    }

    Match find(const Submission& submission) const {
        const std::string& id = submission.tags.author_id;
        if (id.empty() && submission.author.empty())
            return {.reason = submission.error.empty() ? "it has no author." : submission.error};
        if (groups_) {
            const auto group = groups_->find(as_in_file_names(submission.author));
            if (group != groups_->end()) return {group->second};
            // A group's id may equal some participant's by chance.
            if (is_numeric_id(id)) return {.reason = "no group in the roster has this name."};
        }
        if (is_numeric_id(id)) {
            const auto student = by_id_.find(id);
            if (student != by_id_.end()) return {student->second};
            return {.reason = "no student in the roster has this id."};
        }
        if (id.starts_with("anon_")) {
            return {.reason =
                        "it is anonymous, and the gradebook does not hold its code. Enter "
                        "the grade in SpeedGrader."};
        }
        return find_by_cell(by_cell_.contains(id) ? id : submission.author);
    }

private:
    Match find_by_cell(const std::string& name) const {
        const auto holders = by_cell_.find(name);
        if (holders != by_cell_.end() && holders->second.size() == 1) return {holders->second};
        return {.reason = (holders == by_cell_.end() ? "no student's row holds '"
                                                     : "several students' rows hold '") +
                          name + "'. Name the hand-in by the student's login or email address."};
    }

    StudentIndex by_id_;
    StudentIndex by_cell_;
    std::optional<StudentIndex> groups_;
};

}  // namespace

std::vector<Match> match_students(const std::vector<Submission>& submissions,
                                  const Roster& roster) {
    const StudentFinder finder(submissions, roster);
    std::vector<Match> matches;
    matches.reserve(submissions.size());
    for (const Submission& submission : submissions) matches.push_back(finder.find(submission));
    return matches;
}

}  // namespace judge::report
