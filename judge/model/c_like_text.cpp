#include "model/c_like_text.hpp"

#include <algorithm>

namespace judge {

std::size_t non_code_length(std::string_view text) {
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    const bool is_quote = text[0] == '"' || text[0] == '\'';
    if (!is_quote && !text.starts_with("//") && text[0] != '#') return 0;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == '\\') {
            ++at;
        } else if (is_quote && text[at] == text[0]) {
            return at + 1;
        } else if (text[at] == '\n') {
            return text[0] == '\'' ? 1 : at;  // A lone apostrophe separates digits.
        }
    }
    return text.size();
}

std::string without_comments_and_literals(std::string_view text) {
    std::string code(text);
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = text[at] == '#' ? 0 : non_code_length(text.substr(at));
        for (std::size_t index = at; index < at + length; ++index) {
            if (code[index] != '\n') code[index] = ' ';
        }
        at += std::max<std::size_t>(length, 1);
    }
    return code;
}

}  // namespace judge
