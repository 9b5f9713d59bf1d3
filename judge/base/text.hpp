// Small string helpers. All are ASCII-only and ignore the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

using Strings = std::vector<std::string>;

/// Space, and tab to carriage return: the whitespace of the ICPC format.
constexpr bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}
constexpr char to_lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

constexpr bool is_letter(char byte) {
    return to_lower(byte) >= 'a' && to_lower(byte) <= 'z';
}
constexpr bool is_letter_or_digit(char byte) {
    return is_letter(byte) || is_digit(byte);
}

std::string to_lower(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view first_line(std::string_view text);
/// The line, counted from 1, that holds `offset`.
std::size_t line_at(std::string_view text, std::size_t offset);
/// The offset at which that line starts, or the end of a text that has fewer.
std::size_t start_of_line(std::string_view text, std::uint64_t line);
Strings split(std::string_view text, char separator);
Strings split_words(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// Two lower-case hexadecimal digits for each byte.
std::string to_hex(std::string_view bytes);
void append(Strings& target, const Strings& more);
bool has(const Strings& list, std::string_view item);

/// The first few items, and then how many more there are: "a, b, c and 14 more".
std::string list_some(const Strings& items, std::size_t most_shown = 3);
/// Whether `word` stands in the text with no letter, digit or `_` next to it.
bool holds_word(std::string_view text, std::string_view word);

/// An argument list for `exec`, which points into `strings`.
std::vector<char*> as_c_strings(const Strings& strings);

/// The environment variable's value, which is empty if it is not set.
std::string environment(const char* name);

/// A finite decimal number such as `-1.`, `+.5` or `2e3`; not hexadecimal, `inf` or `nan`.
std::optional<double> parse_number(std::string_view text);
/// The shortest text that reads back as `value`, without an exponent where that is short.
std::string format_number(double value);
/// The whole number after `key` at the start of some line, as in `/proc` and cgroup files.
std::optional<std::uint64_t> number_after(std::string_view text, std::string_view key);

/// Orders as people count, `2` before `10`, and ignores letter case unless nothing else differs.
bool natural_less(std::string_view left, std::string_view right);

/// "Did you mean 'x'?" for the nearest choice, or `otherwise` when none is near.
std::string suggest(std::string_view typed, const Strings& choices, std::string otherwise);

}  // namespace judge
