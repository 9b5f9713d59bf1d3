#include "base/shell.hpp"

#include <utility>

#include "base/encoding.hpp"

namespace judge {
namespace {

std::string quote(const std::string& word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_-+./:,@%";
    if (!word.empty() && to_lower(word).find_first_not_of(plain) == std::string::npos) return word;
    if (escape_line(word) == word) return "'" + replace_all(word, "'", "'\\''") + "'";
    return "$'" + escape_line(replace_all(replace_all(word, "\\", "\\\\"), "'", "\\'")) + "'";
}

}  // namespace

std::string shell_command(const Strings& words) {
    Strings quoted;
    for (const std::string& word : words) quoted.push_back(quote(word));
    return join(quoted, " ");
}

std::optional<Strings> split_command(std::string_view command) {
    Strings words;
    bool in_word = false;
    char quote = 0;
    for (std::size_t at = 0; at < command.size(); ++at) {
        const char byte = command[at];
        if (quote == 0 && std::string_view(" \t\r\n").find(byte) != std::string_view::npos) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        if (byte == '\\' && quote != '\'') {
            if (++at == command.size()) return std::nullopt;
            if (quote != 0 && command[at] != '"' && command[at] != '\\') words.back() += byte;
            words.back() += command[at];
        } else if (quote == 0 ? byte == '"' || byte == '\'' : byte == quote) {
            quote = quote == 0 ? byte : '\0';
        } else {
            words.back() += byte;
        }
    }
    return quote == 0 ? std::optional(words) : std::nullopt;
}

std::string unlike_an_option(const std::string& path) {
    return path.starts_with('-') ? "./" + path : path;
}

}  // namespace judge
