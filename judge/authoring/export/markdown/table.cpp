#include "authoring/export/markdown/table.hpp"

#include <algorithm>
#include <numeric>

namespace judge::authoring {
namespace {

// Roughly, in characters: a command counts as one.
std::size_t printed_width(std::string_view latex) {
    std::size_t width = 0;
    bool in_command = false;
    for (const char byte : latex) {
        if (in_command && is_letter(byte)) continue;
        in_command = byte == '\\';
        if (std::string_view("${}^_").find(byte) == std::string_view::npos) ++width;
    }
    return width;
}

// Each column's share of the line in hundredths, or nothing if no cell needs a second line.
std::vector<std::size_t> column_shares(std::size_t columns, const std::vector<Strings>& rows) {
    constexpr std::size_t line_characters = 100;
    constexpr std::size_t margin_characters = 3;
    constexpr std::size_t widest_characters = 60;
    std::vector<std::size_t> widths(columns, margin_characters);
    bool wraps = false;
    for (const Strings& row : rows) {
        for (std::size_t column = 0; column < columns; ++column) {
            widths[column] =
                std::max(widths[column], printed_width(row[column]) + margin_characters);
            wraps = wraps || row[column].find("\\newline") != std::string::npos;
        }
    }
    const auto total = [&widths] { return std::reduce(widths.begin(), widths.end()); };
    if (!wraps && total() <= line_characters) return {};
    for (std::size_t& width : widths) width = std::min(width, widest_characters);
    const std::size_t whole = std::max(total(), line_characters);
    for (std::size_t& width : widths)
        width = std::max(width * 100 / whole, margin_characters + 1) - margin_characters;
    return widths;
}

}  // namespace

std::string latex_table(std::string_view alignments, const std::vector<Strings>& rows) {
    const std::vector<std::size_t> shares = column_shares(alignments.size(), rows);
    std::string columns = "|";
    for (std::size_t column = 0; column < alignments.size(); ++column) {
        columns +=
            shares.empty()
                ? std::string{alignments[column], '|'}
                : "p{" + format_number(static_cast<double>(shares[column]) / 100) + "\\linewidth}|";
    }
    const auto line = [&](Strings cells) {
        if (shares.empty()) return join(cells, " & ") + " \\\\ \\hline\n";
        for (std::size_t column = 0; column < cells.size(); ++column) {
            if (alignments[column] == 'c') cells[column].insert(0, "\\centering ");
            if (alignments[column] == 'r') cells[column].insert(0, "\\raggedleft ");
        }
        return join(cells, " & ") + " \\tabularnewline \\hline\n";
    };
    const std::string start =
        "\\begin{center}\n\\begin{tabular}{" + columns + "}\n\\hline\n" + line(rows.front());
    const std::string end = "\\end{tabular}\n\\end{center}\n";
    // A `tabular` cannot go on to the next page.
    const std::size_t most_rows = shares.empty() ? 40 : 15;
    std::string latex = start;
    for (std::size_t index = 1; index < rows.size(); ++index) {
        if (index > 1 && index % most_rows == 1) latex.append(end).append(start);
        latex += line(rows[index]);
    }
    return latex + end;
}

}  // namespace judge::authoring
