#include "base/shell.hpp"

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

std::string unlike_an_option(const std::string& path) {
    return path.starts_with('-') ? "./" + path : path;
}

}  // namespace judge
