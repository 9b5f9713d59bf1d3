#include "model/kept_numbers.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::string_view parsed_mark("\0number:", 8);
constexpr std::string_view written_mark = R"("\u0000number:)";

bool needs_keeping(std::string_view word) {
    constexpr std::size_t most_safe_digits = 18;
    if (word == "NaN") return true;
    if (word.starts_with('-')) word.remove_prefix(1);
    return word == "Infinity" || (word.size() > most_safe_digits && word.front() != '0' &&
                                  std::ranges::all_of(word, is_digit));
}

std::size_t end_of_token(std::string_view json, std::size_t start) {
    std::size_t end = start + 1;
    if (json[start] == '"') {
        while (end < json.size() && json[end] != '"') end += json[end] == '\\' ? 2 : 1;
        return std::min(end + 1, json.size());
    }
    const auto is_of_word = [](char byte) {
        return is_letter_or_digit(byte) || byte == '-' || byte == '+' || byte == '.';
    };
    while (is_of_word(json[start]) && end < json.size() && is_of_word(json[end])) ++end;
    return end;
}

// Replaces each token for which `change` gives a text. Nothing if there is none.
std::optional<std::string> with_tokens_changed(std::string_view json, const auto& change) {
    std::string changed;
    std::size_t copied = 0;
    for (std::size_t start = 0, end = 0; start < json.size(); start = end) {
        end = end_of_token(json, start);
        const std::string replacement = change(json.substr(start, end - start));
        if (replacement.empty()) continue;
        changed.append(json.substr(copied, start - copied)).append(replacement);
        copied = end;
    }
    if (copied == 0) return std::nullopt;
    return changed.append(json.substr(copied));
}

}  // namespace

std::optional<std::string> with_numbers_kept(std::string_view json) {
    return with_tokens_changed(json, [](std::string_view token) {
        return needs_keeping(token) ? std::string(written_mark).append(token) + '"' : "";
    });
}

std::string with_numbers_restored(std::string_view json) {
    const auto restore = [](std::string_view token) {
        if (!token.starts_with(written_mark)) return std::string();
        token.remove_prefix(written_mark.size());
        token.remove_suffix(1);
        return std::string(needs_keeping(token) ? token : "");
    };
    return with_tokens_changed(json, restore).value_or(std::string(json));
}

std::optional<std::string_view> number_kept_in(std::string_view text) {
    if (!text.starts_with(parsed_mark)) return std::nullopt;
    text.remove_prefix(parsed_mark.size());
    return needs_keeping(text) ? std::optional(text) : std::nullopt;
}

}  // namespace judge
