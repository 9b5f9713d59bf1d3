#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace judge {
namespace {

// Inserting, deleting or replacing a letter, or swapping two neighbours, each count as one slip.
std::size_t edit_distance(const std::string& left, const std::string& right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above;
    for (std::size_t i = 0; i < left.size(); ++i) {
        const std::vector<std::size_t> two_above = std::exchange(above, row);
        row[0] = i + 1;
        for (std::size_t j = 0; j < right.size(); ++j) {
            const std::size_t replaced = above[j] + (left[i] == right[j] ? 0 : 1);
            row[j + 1] = std::min({replaced, above[j + 1] + 1, row[j] + 1});
            const bool swapped =
                i > 0 && j > 0 && left[i] == right[j - 1] && left[i - 1] == right[j];
            if (swapped) row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
        }
    }
    return row.back();
}

// Takes the leading digits off `text`, and gives them without leading zeros.
std::string_view take_digits(std::string_view& text) {
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& byte : lower) byte = to_lower(byte);
    return lower;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view first_line(std::string_view text) {
    return text.substr(0, text.find('\n'));
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
}

std::size_t start_of_line(std::string_view text, std::uint64_t line) {
    std::size_t start = 0;
    for (; line > 1 && start < text.size(); --line)
        start = std::min(text.find('\n', start), text.size() - 1) + 1;
    return start;
}

Strings split(std::string_view text, char separator) {
    Strings parts;
    while (!text.empty()) {
        parts.emplace_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(text.size(), parts.back().size() + 1));
    }
    return parts;
}

Strings split_words(std::string_view text) {
    Strings words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.emplace_back(text.begin(), std::find_if(text.begin(), text.end(), is_space));
    }
    return words;
}

std::string join(const Strings& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != &parts.front()) text += separator;
        text += part;
    }
    return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string replaced;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        replaced.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return replaced.append(text);
}

std::string to_hex(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    for (const unsigned char byte : bytes) hex += {digits[byte / 16], digits[byte % 16]};
    return hex;
}

void append(Strings& target, const Strings& more) {
    target.insert(target.end(), more.begin(), more.end());
}

bool has(const Strings& list, std::string_view item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

std::string list_some(const Strings& items, std::size_t most_shown) {
    if (items.size() <= most_shown) return join(items, ", ");
    return join({items.begin(), items.begin() + static_cast<std::ptrdiff_t>(most_shown)}, ", ") +
           " and " + std::to_string(items.size() - most_shown) + " more";
}

bool holds_word(std::string_view text, std::string_view word) {
    const auto is_in_a_word = [text](std::size_t index) {
        return index < text.size() && (is_letter_or_digit(text[index]) || text[index] == '_');
    };
    for (auto start = text.find(word); start != text.npos; start = text.find(word, start + 1)) {
        if (!is_in_a_word(start - 1) && !is_in_a_word(start + word.size())) return true;
    }
    return false;
}

std::vector<char*> as_c_strings(const Strings& strings) {
    std::vector<char*> pointers;
    for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::optional<double> parse_number(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    if (text.empty() || !(is_digit(text[0]) || text[0] == '.')) return std::nullopt;

    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size()) return std::nullopt;
    // Too small and too large are one error here, but only the second is not a number.
    if (error != std::errc()) value = std::strtod(std::string(text).c_str(), nullptr);
    if (!std::isfinite(value)) return std::nullopt;
    return negative ? -value : value;
}

std::string format_number(double value) {
    std::array<char, 64> digits{};
    const bool plain = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e15);
    const auto style = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), value, style).ptr};
}

std::optional<std::uint64_t> number_after(std::string_view text, std::string_view key) {
    while (!text.starts_with(key)) {
        const std::size_t line_end = text.find('\n');
        if (line_end == std::string_view::npos) return std::nullopt;
        text.remove_prefix(line_end + 1);
    }
    text = trim(text.substr(key.size()));
    std::uint64_t value = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) {
        return std::nullopt;
    }
    return value;
}

bool natural_less(std::string_view left, std::string_view right) {
    const bool tie_break = left < right;
    while (!left.empty() && !right.empty()) {
        if (is_digit(left[0]) && is_digit(right[0])) {
            const std::string_view first = take_digits(left);
            const std::string_view second = take_digits(right);
            if (first.size() != second.size()) return first.size() < second.size();
            if (first != second) return first < second;
            continue;
        }
        const auto first = static_cast<unsigned char>(to_lower(left[0]));
        const auto second = static_cast<unsigned char>(to_lower(right[0]));
        if (first != second) return first < second;
        left.remove_prefix(1);
        right.remove_prefix(1);
    }
    return left.empty() && right.empty() ? tie_break : left.empty();
}

std::string suggest(std::string_view typed, const Strings& choices, std::string otherwise) {
    const auto starts_so = [typed](const std::string& choice) { return choice.starts_with(typed); };
    if (typed.size() > 2 && std::ranges::count_if(choices, starts_so) == 1)
        otherwise = "Did you mean '" + *std::ranges::find_if(choices, starts_so) + "'?";
    std::size_t best = std::clamp<std::size_t>(typed.size() / 3, 1, 3) + 1;
    for (const std::string& choice : choices) {
        const std::size_t distance = edit_distance(to_lower(typed), to_lower(choice));
        if (distance >= best) continue;
        best = distance;
        otherwise = "Did you mean '" + choice + "'?";
    }
    return otherwise;
}

}  // namespace judge
