#include "report/roster/roster.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"

namespace judge::report {
namespace {

// Such as 1,000, which is one or a thousand.
bool has_two_readings(std::string_view number) {
    const std::size_t mark = number.find_first_of(".,");
    return mark <= 3 && number.size() == mark + 4 && !number.starts_with('0');
}

}  // namespace

double read_max_grade(const Sheet& sheet, std::size_t row, std::size_t column) {
    const std::string text = sheet.cell(row, column);
    const std::string subject = "the maximum '" + text + "' under '" + sheet.cell(0, column) + "'";
    const double most = parse_decimal(text).value_or(0);
    if (most <= 0) {
        throw InputError(sheet.place(row), subject + " is not a number above 0",
                         "Give the assignment a maximum in points, and export it again");
    }
    if (has_two_readings(text)) {
        throw InputError(sheet.place(row), subject + " may have decimals or thousands",
                         "Write it with no separator, or with two decimals");
    }
    return most;
}

void check_students(const Roster& roster) {
    if (roster.students.empty()) {
        throw InputError(roster.sheet.file, "has no students",
                         "Clear the filters of the list, and export it again");
    }
    std::set<std::string> ids;
    for (const Student& student : roster.students) {
        if (ids.insert(student.id).second) continue;
        throw InputError(roster.sheet.place(student.row), "repeats the id " + student.id,
                         "Keep one row for each student");
    }
}

void refuse_column(const Sheet& sheet, const std::string& cause,
                   const std::vector<std::size_t>& choices) {
    Strings headings;
    for (const std::size_t column : choices) headings.push_back("'" + sheet.cell(0, column) + "'");
    throw InputError(sheet.file, cause, "Give --column one of " + list_some(headings, 40));
}

bool is_numeric_id(std::string_view id) {
    return !id.empty() && std::ranges::all_of(id, is_digit);
}

}  // namespace judge::report
