#include "report/roster/sheet.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "report/phrases.hpp"

namespace judge::report {
namespace {

constexpr const char* export_again = "Export it again, and give that file as it is";

// No learning system's first heading holds a separator, so the first one in the text is the file's.
char take_separator(std::string_view& text) {
    constexpr std::string_view announcement = "sep=";
    if (to_lower(text.substr(0, announcement.size())) == announcement &&
        text.size() > announcement.size()) {
        const char separator = text[announcement.size()];
        text.remove_prefix(start_of_line(text, 2));
        return separator;
    }
    const std::size_t first = text.find_first_of(",;\t");
    return first == std::string_view::npos ? ',' : text[first];
}

void read_rows(std::string_view text, char separator, Sheet& sheet) {
    csv_parser parser{};
    ::csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, ::csv_free);
    ::csv_set_delim(&parser, static_cast<unsigned char>(separator));
    // Blanks belong to their cell.
    ::csv_set_space_func(&parser, [](unsigned char) { return 0; });
    using Rows = std::vector<Strings>;
    const auto on_cell = [](void* bytes, std::size_t size, void* rows) {
        static_cast<Rows*>(rows)->back().emplace_back(
            std::string_view(static_cast<const char*>(bytes), size));
    };
    const auto on_row_end = [](int, void* rows) { static_cast<Rows*>(rows)->emplace_back(); };
    Rows& rows = sheet.rows;
    rows.emplace_back();
    if (::csv_parse(&parser, text.data(), text.size(), on_cell, on_row_end, &rows) != text.size() ||
        ::csv_fini(&parser, on_cell, on_row_end, &rows) != 0) {
        throw InputError(sheet.place(rows.size() - 1), "has a quotation mark out of place",
                         export_again);
    }
    rows.pop_back();
}

std::string quoted_if_needed(const std::string& cell) {
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
    std::string quoted(::csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    ::csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    return quoted;
}

}  // namespace

std::string Sheet::cell(std::size_t row, std::size_t column) const {
    return std::string(trim(rows.at(row).at(column)));
}

bool Sheet::is_blank(std::size_t row) const {
    return trim(join(rows.at(row), "")).empty();
}

std::optional<std::size_t> Sheet::find_column(std::string_view heading) const {
    for (std::size_t column = 0; column < header().size(); ++column) {
        if (to_lower(cell(0, column)) == to_lower(heading)) return column;
    }
    return std::nullopt;
}

std::string Sheet::place(std::size_t row) const {
    return file + ", row " + std::to_string(row + 1);
}

Sheet parse_sheet(const std::string& file, std::string_view text) {
    if (!is_utf8(text) || text.find('\0') != std::string_view::npos) {
        throw InputError(file, "is not CSV in UTF-8",
                         "Give the export as it was downloaded, or save it as 'CSV UTF-8'");
    }
    Sheet sheet{file};
    const char separator = take_separator(text);
    read_rows(text, separator, sheet);
    // Both importers take the first row for the header.
    while (!sheet.rows.empty() && sheet.is_blank(0)) sheet.rows.erase(sheet.rows.begin());
    if (sheet.rows.empty()) throw InputError(file, "is empty", export_again);
    const std::size_t width = sheet.header().size();
    for (std::size_t row = 1; row < sheet.rows.size(); ++row) {
        if (sheet.is_blank(row)) sheet.rows[row].resize(width);
        if (sheet.rows[row].size() == width) continue;
        throw InputError(sheet.place(row),
                         "has " + counted(sheet.rows[row].size(), "cell") +
                             ", but the header in the first row has " + std::to_string(width),
                         export_again);
    }
    return sheet;
}

std::string to_csv(const Sheet& sheet) {
    std::string text;
    for (Strings cells : sheet.rows) {
        std::ranges::transform(cells, cells.begin(), quoted_if_needed);
        text += join(cells, ",") + "\r\n";
    }
    return text;
}

std::optional<double> parse_decimal(std::string_view text) {
    const std::size_t mark = text.find_last_of(".,");
    if (mark != std::string_view::npos && text[mark] == ',')
        return parse_number(replace_all(replace_all(text, ".", ""), ",", "."));
    return parse_number(replace_all(text, ",", ""));
}

}  // namespace judge::report
