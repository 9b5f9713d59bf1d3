#include "check/excerpt.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "check/compare.hpp"

namespace judge::check {
namespace {

constexpr std::size_t whole_bytes = 2 * kib;
constexpr std::size_t excerpt_bytes = kib;

std::size_t start_before(std::string_view text, std::size_t offset) {
    constexpr int lines_before = 2;
    const std::size_t earliest = offset - std::min(offset, excerpt_bytes / 4);
    std::size_t start = offset;
    for (int line_ends = 0; start > earliest; --start) {
        if (text[start - 1] == '\n' && ++line_ends > lines_before) break;
    }
    return std::min(character_start(text, start), offset);
}

// The token that starts the text, or the spacing that does.
std::string_view first_run(std::string_view text) {
    const auto is_other = [text](char byte) { return is_space(byte) != is_space(text.front()); };
    return {text.begin(), std::ranges::find_if(text, is_other)};
}

// Two long tokens are marked from where they part, which might otherwise be out of sight.
FaultPlace where_tokens_part(std::string_view answer, std::string_view output, FaultPlace place) {
    constexpr std::ptrdiff_t long_token_bytes = 40;
    const std::string_view expected = answer.substr(std::min(place.answer, answer.size()));
    const std::string_view found = output.substr(std::min(place.output, output.size()));
    const auto alike = std::ranges::mismatch(expected, found).in1 - expected.begin();
    if (alike <= long_token_bytes) return place;
    const std::size_t skipped = character_start(expected, static_cast<std::size_t>(alike) - 3);
    return {place.answer + skipped, place.output + skipped};
}

}  // namespace

FaultPlace locate_fault(std::string_view message, std::string_view answer,
                        std::string_view output) {
    FaultPlace place;
    if (const auto line = number_after(first_line(message), "line ")) {
        place = {start_of_line(answer, *line), start_of_line(output, *line)};
        answer = first_line(answer.substr(place.answer));
        output = first_line(output.substr(place.output));
    }
    const auto difference = compare(answer, output, {});
    if (!difference) return {place.answer, place.output, false};
    return {place.answer + difference->answer_offset, place.output + difference->output_offset};
}

Excerpt excerpt_of(std::string_view text) {
    return excerpt_around(text, 0, false);
}

Excerpt excerpt_around(std::string_view text, std::size_t offset, bool is_marked) {
    offset = std::min(offset, text.size());
    const bool is_whole = text.size() <= whole_bytes;
    const std::size_t start = is_whole ? 0 : start_before(text, offset);
    const std::size_t end =
        is_whole ? text.size()
                 : character_start(text, std::min(start + excerpt_bytes, text.size()));
    const bool mid_line = start > 0 && text[start - 1] != '\n';
    const std::string before =
        (mid_line ? "..." : "") + escape_text(text.substr(start, offset - start));
    const std::string_view rest = text.substr(offset, end - offset);

    Excerpt excerpt{before + escape_text(rest) + (end < text.size() ? "..." : ""),
                    line_at(text, start)};
    if (!is_whole) excerpt.file_bytes = text.size();
    if (is_marked)
        excerpt.mark = {count_characters(before), count_characters(escape_text(first_run(rest)))};
    return excerpt;
}

void show_fault(std::string_view answer, std::string_view output, FaultPlace place,
                Excerpts& excerpts) {
    if (place.is_exact) place = where_tokens_part(answer, output, place);
    excerpts.answer = excerpt_around(answer, place.answer, place.is_exact);
    excerpts.output = excerpt_around(output, place.output, place.is_exact);
}

std::string excerpt_ends(std::string_view text, std::size_t bytes_of_each) {
    if (text.size() <= 2 * bytes_of_each) return escape_text(text);
    return escape_text(shorten(text, bytes_of_each)) + "\n..." +
           escape_text(text.substr(character_start(text, text.size() - bytes_of_each)));
}

std::string excerpt_errors(const exec::Outcome& outcome, std::size_t bytes_of_each) {
    // Names change the length, so more is restored than will be shown.
    const std::string wide = excerpt_ends(outcome.read_errors().view(), 4 * bytes_of_each);
    return excerpt_ends(outcome.names.restore(wide), bytes_of_each);
}

}  // namespace judge::check
