// Canvas's gradebook export. Its own headings are always in English. An assignment's heading is
// `TITLE (ID)`, and its maximum is in the row "Points Possible".

#include "base/error.hpp"
#include "report/roster/roster.hpp"

namespace judge::report {
namespace {

constexpr const char* canvas_remedy =
    "Give the file that Export makes in Canvas's gradebook, with its header in the first row";

struct Assignment {
    std::size_t column = 0;
    std::string title;
    std::string id;
};

std::size_t points_row_of(const Sheet& sheet) {
    for (std::size_t row = 1; row < sheet.rows.size(); ++row) {
        if (to_lower(sheet.cell(row, 0)) == "points possible") return row;
    }
    throw InputError(sheet.file, "has no row 'Points Possible'", canvas_remedy);
}

// A total's heading can end in a grading period such as "(2026)", but its maximum is "(read only)".
std::vector<Assignment> assignments_in(const Sheet& sheet, std::size_t points_row) {
    std::vector<Assignment> assignments;
    for (std::size_t column = 0; column < sheet.header().size(); ++column) {
        const std::string heading = sheet.cell(0, column);
        const std::string points = sheet.cell(points_row, column);
        const std::size_t open = heading.rfind(" (");
        if (open == std::string::npos || !heading.ends_with(')') || points.starts_with('('))
            continue;
        const std::string id = heading.substr(open + 2, heading.size() - open - 3);
        if (is_numeric_id(id)) assignments.push_back({column, heading.substr(0, open), id});
    }
    if (assignments.empty()) {
        throw InputError(sheet.file, "has no assignment, with a heading like 'Homework 1 (345)'",
                         "Publish the assignment, and export the gradebook again");
    }
    return assignments;
}

std::size_t canvas_grade_column(const Sheet& sheet, const std::vector<Assignment>& assignments,
                                const ColumnChoice& choice) {
    if (choice.heading.empty() && assignments.size() == 1) return assignments.front().column;
    const bool by_problem = choice.heading.empty() && choice.problems.size() == 1;
    const std::string wanted = to_lower(by_problem ? choice.problems.front() : choice.heading);
    std::vector<std::size_t> all;
    std::vector<std::size_t> fitting;
    for (const auto& [column, title, id] : assignments) {
        all.push_back(column);
        if (wanted == to_lower(title) || wanted == to_lower(sheet.cell(0, column)) ||
            (wanted == id && !by_problem))
            fitting.push_back(column);
    }
    if (fitting.size() == 1) return fitting.front();
    if (choice.heading.empty()) refuse_column(sheet, "has several assignments", all);
    if (fitting.empty()) refuse_column(sheet, "has no assignment '" + choice.heading + "'", all);
    refuse_column(sheet, "has several assignments called '" + choice.heading + "'", fitting);
}

std::string why_canvas_locks(const std::string& grade) {
    if (to_lower(grade) == "ex") return "the student is excused in Canvas.";
    if (to_lower(grade) != "n/a") return "";
    return "Canvas takes no grade (N/A), as the work is not assigned to the student or is still "
           "anonymous.";
}

}  // namespace

Roster read_canvas_gradebook(Sheet sheet, const ColumnChoice& choice) {
    const auto id_column = sheet.find_column("ID");
    const bool has_split_names = sheet.find_column("LastName") == 0U;
    if (!id_column || (sheet.find_column("Student") != 0U && !has_split_names))
        throw InputError(sheet.file, "does not start with the columns Student and ID",
                         canvas_remedy);
    const std::size_t points_row = points_row_of(sheet);
    const std::vector<Assignment> assignments = assignments_in(sheet, points_row);
    // The importer does not find the heading LastName after a byte-order mark, so there is none.
    Roster roster{.grade_column = canvas_grade_column(sheet, assignments, choice),
                  .end_of_identity = assignments.front().column};
    const double most = read_max_grade(sheet, points_row, roster.grade_column);
    for (std::size_t row = 1; row < sheet.rows.size(); ++row) {
        const std::string id = sheet.cell(row, *id_column);
        // The row of posting policies has neither a name nor an id.
        if (row == points_row || (id.empty() && sheet.cell(row, 0).empty())) continue;
        if (!is_numeric_id(id))
            throw InputError(sheet.place(row), "the ID '" + id + "' is not a whole number",
                             canvas_remedy);
        const std::string name =
            sheet.cell(row, 0) + (has_split_names ? ", " + sheet.cell(row, 1) : "");
        roster.students.push_back(
            {row, id, name, most, why_canvas_locks(sheet.cell(row, roster.grade_column))});
    }
    roster.sheet = std::move(sheet);
    check_students(roster);
    return roster;
}

}  // namespace judge::report
