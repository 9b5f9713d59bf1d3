#include "verify/strength/inputs/grammar.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace judge::verify {
std::optional<Number> number_in(std::string_view token) {
    constexpr std::size_t most_digits = 19;
    const bool is_negative = token.starts_with('-');
    token.remove_prefix(is_negative ? 1 : 0);
    const std::string_view whole = token.substr(0, token.find('.'));
    const auto are_digits = [](std::string_view part) {
        return !part.empty() && part.size() <= most_digits && std::ranges::all_of(part, is_digit);
    };
    const auto read = [](std::string_view digits) {
        std::uint64_t value = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return static_cast<Number>(value);
    };
    if (!are_digits(whole) || (whole.size() > 1 && whole.front() == '0')) return std::nullopt;
    Number value = read(whole);
    if (whole.size() < token.size()) {
        const std::string_view decimals = token.substr(whole.size() + 1);
        if (!are_digits(decimals)) return std::nullopt;
        value += read(decimals) / std::pow(10.0L, decimals.size());
    }
    return is_negative ? -value : value;
}

std::string number_text(Number value, int decimals) {
    if (decimals == 0 && std::abs(value) < 9e18L) return std::to_string(std::llround(value));
    std::array<char, 64> text{};
    const auto written =
        std::to_chars(text.data(), text.data() + text.size(),
                      std::clamp(value, -1e20L, 1e20L) + 0.0L, std::chars_format::fixed, decimals);
    return {text.data(), written.ptr};
}

std::optional<std::int64_t> Length::in(const Sections& sections) const {
    if (!variable) return offset;
    const Rows& rows = sections.at(variable->section);
    if (rows.empty() || variable->column >= rows.front().size()) return std::nullopt;
    const auto value = number_in(rows.front()[variable->column]);
    if (!value || *value != std::floor(*value) || std::abs(*value) > 4e18L) return std::nullopt;
    return factor * static_cast<std::int64_t>(*value) + offset;
}

Rows rows_of(std::string_view text) {
    Rows rows;
    for (const std::string& line : split(text, '\n'))
        rows.push_back(line.empty() ? Row() : split(line + " ", ' '));
    return rows;
}

std::optional<std::size_t> match(const Section& section, const Sections& earlier, const Rows& lines,
                                 std::size_t first) {
    const std::int64_t left = std::ssize(lines) - static_cast<std::int64_t>(first);
    const auto count = section.rows ? section.rows->in(earlier) : left;
    if (!count || *count < 0 || *count > left) return std::nullopt;
    const auto width = section.width ? section.width->in(earlier) : std::nullopt;
    const auto characters = section.characters ? section.characters->in(earlier) : std::nullopt;
    const auto fits = [&](const Row& row) {
        if (section.counts_itself)
            return !row.empty() && row.front() == std::to_string(row.size() - 1);
        if (section.characters) return row.size() == 1 && std::ssize(row.front()) == characters;
        return !section.width || std::ssize(row) == width;
    };
    const auto begin = lines.begin() + static_cast<std::ptrdiff_t>(first);
    if (!std::all_of(begin, begin + *count, fits)) return std::nullopt;
    return static_cast<std::size_t>(*count);
}

std::optional<Document> Grammar::parse(std::string_view text) const {
    Rows lines = rows_of(text);
    Document document{.ends_in_newline = text.ends_with('\n')};
    std::size_t next = has_cases ? 1 : 0;
    if (has_cases && lines.empty()) return std::nullopt;
    // Each case starts with a line of its own, so this ends.
    do {
        Sections& parsed = document.cases.emplace_back();
        for (const Section& section : sections) {
            const auto count = match(section, parsed, lines, next);
            if (!count) return std::nullopt;
            Rows& rows = parsed.emplace_back();
            for (; rows.size() < *count; ++next) rows.push_back(std::move(lines[next]));
        }
    } while (has_cases && next < lines.size());
    if (next < lines.size()) return std::nullopt;
    if (has_cases && lines.front() != Row{std::to_string(document.cases.size())})
        return std::nullopt;
    return document;
}

std::string Grammar::print(const Document& document) const {
    std::string text = has_cases ? std::to_string(document.cases.size()) + "\n" : "";
    for (const Sections& one_case : document.cases) {
        for (const Rows& rows : one_case) {
            for (const Row& row : rows) text.append(join(row, " ")).push_back('\n');
        }
    }
    if (!document.ends_in_newline && !text.empty()) text.pop_back();
    return text;
}

}  // namespace judge::verify
