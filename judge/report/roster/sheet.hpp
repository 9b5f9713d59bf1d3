// A table in CSV, as a learning system exports it or a spreadsheet saves it again.
#pragma once

#include "base/text.hpp"

namespace judge::report {

struct Sheet {
    /// For messages.
    std::string file;
    /// The first is the header. All have the same length.
    std::vector<Strings> rows;

    const Strings& header() const { return rows.front(); }
    /// Without the blanks around it.
    std::string cell(std::size_t row, std::size_t column) const;
    bool is_blank(std::size_t row) const;
    /// By its heading, in any letter case.
    std::optional<std::size_t> find_column(std::string_view heading) const;
    /// Such as `grades.csv, row 3`, counting from 1.
    std::string place(std::size_t row) const;
};

/// Cells may be separated by commas, semicolons or tabs. Throws an InputError.
Sheet parse_sheet(const std::string& file, std::string_view text);
/// With commas, and quotes only where they are needed.
std::string to_csv(const Sheet& sheet);

/// A number with a decimal point or comma. Where there are both, the first groups the digits.
std::optional<double> parse_decimal(std::string_view text);

}  // namespace judge::report
