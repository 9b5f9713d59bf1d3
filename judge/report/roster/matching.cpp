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

// Canvas joins a name's words in another order, and drops some letters, so one word is enough.
bool could_be_named(const Student& student, const std::string& author) {
    const std::string spelt = to_lower(author);
    return std::ranges::any_of(split_words(to_lower(replace_all(student.name, ",", " "))),
                               [&spelt](const std::string& word) {
                                   return spelt.find(as_in_file_names(word)) != std::string::npos;
                               });
}

class StudentFinder {
public:
    StudentFinder(const std::vector<Submission>& submissions, const Roster& roster)
        : roster_(roster) {
        for (std::size_t index = 0; index < roster.students.size(); ++index) {
            const Student& student = roster.students[index];
            by_id_[student.id].push_back(index);
            for (std::size_t column = 0; column < roster.end_of_identity; ++column) {
                auto& holders =
                    by_cell_[to_lower(escape_line(roster.sheet.cell(student.row, column)))];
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
        // A login may be all digits too.
        const bool is_login = id == submission.author;
        const bool is_numbered = is_numeric_id(id) && !is_login;
        if (groups_) {
            const auto group = groups_->find(as_in_file_names(submission.author));
            if (group != groups_->end()) return {group->second};
            // A group's id may equal some participant's by chance.
            if (is_numbered && !is_group_member(submission))
                return {.reason = "no group in the roster has this name."};
        }
        if (is_numbered) return find_by_id(submission);
        if (id.starts_with("anon_")) {
            return {.reason =
                        "it is anonymous, and the gradebook does not hold its code. Enter "
                        "the grade in SpeedGrader."};
        }
        return find_by_cell(by_cell_.contains(to_lower(id)) ? id : submission.author, is_login);
    }

private:
    // Older versions of Moodle give each member a copy, named `GROUP-NAME_ID`.
    bool is_group_member(const Submission& submission) const {
        const auto student = by_id_.find(submission.tags.author_id);
        return groups_ && student != by_id_.end() &&
               std::ranges::any_of(*groups_, [&](const auto& group) {
                   return submission.author.starts_with(group.first + "-") &&
                          std::ranges::count(group.second, student->second.front()) > 0;
               });
    }

    Match find_by_id(const Submission& submission) const {
        const auto student = by_id_.find(submission.tags.author_id);
        if (student == by_id_.end()) return {.reason = "no student in the roster has this id."};
        Match match{student->second};
        if (!could_be_named(roster_.students[match.students.front()], submission.author))
            match.doubt = "the hand-in with this id is named '" + submission.author +
                          "'. Check that the roster is for the same assignment.";
        return match;
    }

    Match find_by_cell(const std::string& name, bool is_login) const {
        const auto found = by_cell_.find(to_lower(name));
        std::vector<std::size_t> holders;
        if (found != by_cell_.end()) holders = found->second;
        std::erase_if(holders, [&](std::size_t index) {
            return is_login && roster_.students[index].id == name;
        });
        if (holders.size() == 1) return {holders};
        return {.reason = (holders.empty() ? "no student's row holds '"
                                           : "several students' rows hold '") +
                          name + "'. Name the hand-in by the student's login or email address."};
    }

    const Roster& roster_;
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
