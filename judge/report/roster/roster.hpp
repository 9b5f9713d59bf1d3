// A learning system's export of a class, and where one assignment's grades go in it.
#pragma once

#include "report/roster/sheet.hpp"

namespace judge::report {

struct Student {
    std::size_t row = 0;
    /// The number that the system puts in the names of their files.
    std::string id;
    std::string name;
    double max_grade = 0;
    /// Why the export says that their grade must stay as it is, or empty.
    std::string locked;
};

struct Roster {
    Sheet sheet;
    std::vector<Student> students;
    std::size_t grade_column = 0;
    /// The columns before this one say who a student is.
    std::size_t end_of_identity = 0;
    /// Set if the export states that hand-ins are by groups.
    std::optional<std::size_t> group_column;
    /// The columns that could be that one, under a heading in another language.
    std::vector<std::size_t> possible_group_columns;
    /// What the upload starts with.
    std::string_view byte_order_mark;
};

/// What says where the grades go.
struct ColumnChoice {
    /// The user's, or empty.
    std::string heading;
    /// Those that were graded.
    Strings problems;
};

/// Both throw an InputError if the sheet is something else, or the column is unclear.
Roster read_moodle_worksheet(Sheet sheet, const ColumnChoice& choice);
Roster read_canvas_gradebook(Sheet sheet, const ColumnChoice& choice);

/// Throws an InputError unless the cell holds a positive number that has only one reading.
double read_max_grade(const Sheet& sheet, std::size_t row, std::size_t column);
/// Throws an InputError if there is no student, or two with the same id.
void check_students(const Roster& roster);
/// Throws an InputError that lists the headings to choose from.
[[noreturn]] void refuse_column(const Sheet& sheet, const std::string& cause,
                                const std::vector<std::size_t>& choices);

/// Whether it is a learning system's id, and not a login or a code.
bool is_numeric_id(std::string_view id);

}  // namespace judge::report
