// Moodle's offline grading worksheet. Its headings are in the site's language, but their order is
// fixed: identifier, name and other details (unless marking is blind), status, group and marker (if
// any), grade, and the maximum or the scale.
#include <algorithm>
#include <numeric>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "report/roster/roster.hpp"

namespace judge::report {
namespace {

// The site's word for "Participant" comes first, with or without a space.
std::string participant_id(const std::string& identifier) {
    const std::size_t start = identifier.find_last_not_of("0123456789") + 1;
    return start == 0 ? "" : identifier.substr(start);
}

std::vector<Student> participants_in(const Sheet& sheet) {
    const std::size_t id_column = sheet.find_column("Identifier").value_or(0);
    const auto name_column = sheet.find_column("Full name");
    const auto open_column = sheet.find_column("Grade can be changed");
    std::vector<Student> students;
    for (std::size_t row = 1; row < sheet.rows.size(); ++row) {
        if (sheet.is_blank(row)) continue;
        const std::string identifier = sheet.cell(row, id_column);
        Student& student = students.emplace_back(Student{
            row, participant_id(identifier), sheet.cell(row, name_column.value_or(id_column))});
        if (student.id.empty()) {
            throw InputError(sheet.place(row),
                             "'" + identifier + "' is not an identifier like 'Participant 12'",
                             "Give the assignment's grading worksheet from Moodle, with its "
                             "header in the first row");
        }
        if (open_column && to_lower(sheet.cell(row, *open_column)) == "no")
            student.locked =
                "Moodle has locked the grade. Unlock it, and export the worksheet again.";
    }
    return students;
}

// Every row repeats the same maximum, beside a grade that is blank or a number.
bool looks_like_grades(const Roster& roster, std::size_t column) {
    const Sheet& sheet = roster.sheet;
    const auto most = parse_decimal(sheet.cell(roster.students.front().row, column + 1));
    return most > 0 && std::ranges::all_of(roster.students, [&](const Student& student) {
               const std::string grade = sheet.cell(student.row, column);
               return parse_decimal(sheet.cell(student.row, column + 1)) == most &&
                      (grade.empty() || parse_decimal(grade));
           });
}

std::size_t moodle_grade_column(const Roster& roster, const std::string& heading) {
    const Sheet& sheet = roster.sheet;
    if (const auto named = sheet.find_column(heading.empty() ? "Grade" : heading)) return *named;
    std::vector<std::size_t> all(sheet.header().size());
    std::iota(all.begin(), all.end(), 0);
    if (!heading.empty()) refuse_column(sheet, "has no column '" + heading + "'", all);
    std::vector<std::size_t> likely;
    for (std::size_t column = 1; column + 1 < all.size(); ++column) {
        if (looks_like_grades(roster, column)) likely.push_back(column);
    }
    if (likely.size() == 1) return likely.front();
    if (!likely.empty())
        refuse_column(sheet, "has several columns that could be the grade", likely);
    throw InputError(sheet.file, "has no column of grades with a maximum in points after it",
                     "If the assignment has a scale, set its grade type to Point. Otherwise name "
                     "the column with --column");
}

std::size_t moodle_max_column(const Roster& roster) {
    const Sheet& sheet = roster.sheet;
    if (sheet.find_column("Scale")) {
        throw InputError(sheet.file, "is for an assignment that is graded on a scale",
                         "Set its grade type to Point, and export the worksheet again");
    }
    const std::size_t column = sheet.find_column("Maximum grade").value_or(roster.grade_column + 1);
    if (column < sheet.header().size() && column != roster.grade_column) return column;
    throw InputError(sheet.file,
                     "has no maximum after the column '" + sheet.cell(0, roster.grade_column) + "'",
                     "Give the whole worksheet, and the heading of its grades to --column");
}

// Under blind marking the second column is the status, which students share.
void take_names_from_second_column(Roster& roster) {
    Strings names;
    for (const Student& student : roster.students)
        names.push_back(roster.sheet.cell(student.row, 1));
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (std::ranges::count(names, names[index]) == 1 && !names[index].empty())
            roster.students[index].name = names[index];
    }
}

}  // namespace

Roster read_moodle_worksheet(Sheet sheet, const ColumnChoice& choice) {
    Roster roster{.sheet = std::move(sheet), .byte_order_mark = utf8_mark};
    roster.students = participants_in(roster.sheet);
    check_students(roster);
    const std::size_t grades = moodle_grade_column(roster, choice.heading);
    roster.grade_column = roster.end_of_identity = grades;
    const std::size_t max_column = moodle_max_column(roster);
    for (Student& student : roster.students) {
        student.max_grade = read_max_grade(roster.sheet, student.row, max_column);
        // A site whose language has a decimal point would read 7,5 as 7.
        std::string& grade = roster.sheet.rows[student.row][grades];
        if (const auto number = parse_decimal(trim(grade));
            number && grade.find(',') != std::string::npos)
            grade = format_number(*number);
    }
    roster.group_column = roster.sheet.find_column("Group");
    if (!roster.sheet.find_column("Identifier")) {
        if (grades > 2) take_names_from_second_column(roster);
        for (std::size_t column = std::max<std::size_t>(grades, 4) - 2; column < grades; ++column)
            roster.possible_group_columns.push_back(column);
    }
    return roster;
}

}  // namespace judge::report
