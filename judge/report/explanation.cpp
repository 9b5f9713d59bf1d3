#include "report/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "report/phrases.hpp"

namespace judge::report {
namespace {

constexpr std::size_t widest_line = 100;

std::string cut_to_width(std::string_view line) {
    return shorten(line, skip_characters(line, widest_line));
}

// Some characters take two. The library knows which, as it pads a text to a width.
std::size_t columns_of(const std::string& text) {
    return text.size() - (fmt::format("{:{}}", text, text.size()).size() - text.size());
}

// The part of the line that holds the mark, and carets below that.
Strings with_carets(std::string_view line, Mark mark) {
    const std::size_t hidden = mark.start + 20 > widest_line ? mark.start - widest_line / 2 : 0;
    const std::string shown =
        (hidden > 0 ? "..." : "") + std::string(line.substr(skip_characters(line, hidden)));
    const std::size_t start = skip_characters(shown, mark.start - hidden + (hidden > 0 ? 3 : 0));
    const std::string cut = cut_to_width(replace_all(shown, "\t", " "));
    const std::string rest = cut.substr(std::min(start, cut.size()));
    const std::size_t carets = columns_of(rest.substr(0, skip_characters(rest, mark.length)));
    return {cut, std::string(columns_of(cut.substr(0, start)), ' ') +
                     std::string(std::max<std::size_t>(carets, 1), '^') + " first difference"};
}

TextBlock file_block(const std::string& title, const Excerpt& excerpt, std::size_t most_lines,
                     bool says_line) {
    constexpr std::size_t lines_before = 2;
    const std::string_view text = excerpt.text;
    Strings lines = split(text, '\n');
    std::size_t marked = SIZE_MAX;
    Mark mark;
    if (excerpt.mark) {
        const std::size_t offset = skip_characters(text, excerpt.mark->start);
        marked = line_at(text, offset) - 1;
        const std::size_t start = start_of_line(text, marked + 1);
        mark = {count_characters(text.substr(start, offset - start)), excerpt.mark->length};
    }
    const bool is_far = excerpt.mark && lines.size() > most_lines && marked > lines_before;
    const std::size_t first = is_far ? marked - lines_before : 0;

    TextBlock block{title +
                    (says_line ? ", from line " + std::to_string(excerpt.line + first) : "")};
    for (std::size_t index = first; index < std::min(lines.size(), first + most_lines); ++index) {
        const bool has_carets = index == marked && mark.length > 0;
        append(block.lines,
               has_carets ? with_carets(lines[index], mark) : Strings{cut_to_width(lines[index])});
    }
    if (lines.size() > first + most_lines) block.lines.emplace_back("...");
    if (lines.empty()) block.title += " (empty)";
    if (excerpt.file_bytes) block.title += " (" + size_text(*excerpt.file_bytes) + " in all)";
    return block;
}

void keep_ends(Strings& lines, std::size_t most_of_each) {
    if (lines.size() <= 2 * most_of_each + 1) return;
    const auto each = static_cast<std::ptrdiff_t>(most_of_each);
    lines.insert(lines.erase(lines.begin() + each, lines.end() - each), "...");
}

TextBlock dialogue_block(const std::string& title, const Dialogue& dialogue,
                         std::size_t most_lines) {
    TextBlock block{title + (dialogue.empty() ? " (neither side wrote anything)" : "")};
    for (const Turn& turn : dialogue) {
        if (turn.skipped > 0) block.lines.push_back("... " + counted(turn.skipped, "more turn"));
        for (const std::string& line : split(turn.text, '\n'))
            block.lines.push_back(name_of(turn.from) + (": " + cut_to_width(line)));
        if (!turn.text.empty() && !turn.text.ends_with('\n'))
            block.lines.back() += "  (no line end)";
    }
    keep_ends(block.lines, std::min<std::size_t>(most_lines, 25));
    return block;
}

}  // namespace

TextBlock text_block(std::string title, std::string_view text, std::size_t most_lines) {
    TextBlock block{std::move(title), split(text, '\n')};
    if (block.lines.size() <= most_lines) return block;
    block.lines.resize(most_lines);
    block.lines.emplace_back("...");
    return block;
}

std::vector<TextBlock> explain(const TestResult& test, std::size_t most_lines) {
    if (!test.excerpts) return {};
    const auto& [input, output, answer, errors, dialogue, pass] = *test.excerpts;
    const std::string of_test =
        " for " + test.name + (pass > 1 ? ", pass " + std::to_string(pass) : "");
    const bool was_checked = test.status == Status::ac || test.status == Status::wa;
    std::vector<TextBlock> blocks;
    if (input) blocks.push_back(file_block("input" + of_test, *input, most_lines, false));
    if (dialogue) {
        blocks.push_back(dialogue_block("dialogue" + of_test, *dialogue, most_lines));
    } else if (was_checked || !output.text.empty()) {
        blocks.push_back(file_block("output" + of_test, output, most_lines, true));
    }
    if (!dialogue && (test.status == Status::wa || test.lost_points()))
        blocks.push_back(file_block("answer" + of_test, answer, most_lines, true));
    if (!errors.empty()) {
        blocks.push_back({"stderr", split(errors, '\n')});
        keep_ends(blocks.back().lines, 30);
    }
    return blocks;
}

TextBlock explain_crash(const TestResult& test) {
    if (!test.crash) return {};
    const Crash& crash = *test.crash;
    TextBlock block{"crash at " + crash.place() + (test.name.empty() ? "" : ", on " + test.name),
                    {crash.code, crash.reason}};
    std::erase(block.lines, "");
    return block;
}

std::string quoted(const TextBlock& block) {
    if (block.title.empty()) return "";
    std::string text = block.title + (block.lines.empty() ? "\n" : ":\n");
    for (const std::string& line : block.lines) text += "  | " + line + "\n";
    return text + "\n";
}

}  // namespace judge::report
