#include "report/markdown_markup.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "report/phrases.hpp"

namespace judge::report::markdown {

// Besides markup, this stops links, mentions and emoji from being made of bare text.
std::string plain(std::string_view whole) {
    const std::string text = " " + shorten(whole, 400) + " ";
    std::string safe;
    for (std::size_t index = 1; index + 1 < text.size(); ++index) {
        const char byte = text[index];
        const bool within_word =
            is_letter_or_digit(text[index - 1]) && is_letter_or_digit(text[index + 1]);
        if (byte == '<' || byte == '>' || byte == '&') {
            safe += byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : "&amp;";
        } else if (byte == '@' || byte == '#') {
            safe.append({'\\', byte}).append("&#8203;");
        } else {
            if (std::string_view("\\`*[]|~$").find(byte) != std::string_view::npos ||
                (byte == '_' && !within_word) || (byte == ':' && !is_space(text[index + 1])) ||
                (byte == '.' &&
                 to_lower(text.substr(std::max<std::size_t>(index, 3) - 3, 3)) == "www")) {
                safe += '\\';
            }
            safe += is_space(byte) ? ' ' : byte;
        }
    }
    return safe;
}

std::string table(const Strings& header, const std::vector<Strings>& rows) {
    if (rows.empty()) return "";
    constexpr std::size_t largest_table_bytes = 200 * kib;
    const auto line = [](const Strings& cells) { return "| " + join(cells, " | ") + " |\n"; };
    std::string text = line(header) + line(Strings(header.size(), "---"));
    std::size_t shown = 0;
    for (; shown < rows.size() && text.size() < largest_table_bytes; ++shown)
        text += line(rows[shown]);
    if (shown < rows.size())
        text += "\nThe HTML and CSV reports have the other " + counted(rows.size() - shown, "row") +
                ".\n";
    return text + "\n";
}

std::string fenced(const TextBlock& block) {
    if (block.title.empty()) return "";
    std::string title = plain(block.title) + (block.lines.empty() ? "" : ":") + "\n\n";
    if (block.lines.empty()) return title;
    const std::string text = join(block.lines, "\n");
    // Only a run of backticks at least as long could end the block.
    std::size_t longest = 2;
    std::size_t run = 0;
    for (const char byte : text) longest = std::max(longest, run = byte == '`' ? run + 1 : 0);
    const std::string fence(longest + 1, '`');
    return title + fence + "text\n" + text + "\n" + fence + "\n\n";
}

}  // namespace judge::report::markdown
