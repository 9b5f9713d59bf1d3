#include "toolchain/jvm/tokens.hpp"

#include <algorithm>

#include "base/encoding.hpp"

namespace judge::toolchain {
namespace {

constexpr std::string_view triple_quote = R"(""")";
constexpr int deepest_template = 32;

bool is_word_byte(char byte) {
    return is_letter_or_digit(byte) || byte == '_' || byte == '$' ||
           static_cast<unsigned char>(byte) >= 0x80;
}

}  // namespace

bool JvmTokens::is_word(std::string_view token) {
    return !token.empty() && std::all_of(token.begin(), token.end(), is_word_byte);
}

void JvmTokens::skip(std::size_t count) {
    rest_.remove_prefix(std::min(count, rest_.size()));
}

bool JvmTokens::take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    skip(text.size());
    return true;
}

void JvmTokens::skip_comment() {
    for (int depth = 1; depth > 0 && !rest_.empty();) {
        if (take("*/")) {
            --depth;
        } else if (kotlin_ && take("/*")) {
            ++depth;
        } else {
            skip(1);
        }
    }
}

void JvmTokens::skip_blanks() {
    while (!rest_.empty()) {
        if (take("//")) {
            skip(rest_.find_first_of("\r\n"));
        } else if (take("/*")) {
            skip_comment();
        } else if (is_space(rest_.front())) {
            skip(1);
        } else {
            return;
        }
    }
}

// The code in Kotlin's "${...}" may hold quotes of its own.
void JvmTokens::skip_template() {
    ++template_depth_;
    for (int depth = 1; depth > 0 && !rest_.empty();) {
        const std::string_view token = next();
        if (token == "{") ++depth;
        if (token == "}") --depth;
    }
    --template_depth_;
}

void JvmTokens::skip_literal(std::string_view quote) {
    const bool raw = kotlin_ && quote == triple_quote;
    while (!rest_.empty() && !take(quote)) {
        if (kotlin_ && quote.front() == '"' && template_depth_ < deepest_template && take("${")) {
            skip_template();
        } else {
            skip(!raw && rest_.front() == '\\' ? 2 : 1);
        }
    }
    // A raw string may end in quotes of its own.
    if (raw) skip(rest_.find_first_not_of('"'));
}

std::string_view JvmTokens::next() {
    skip_blanks();
    const std::string_view start = rest_;
    if (start.empty()) return {};
    if (take(triple_quote)) {
        skip_literal(triple_quote);
    } else if (take("\"") || take("'")) {
        skip_literal(start.substr(0, 1));
    } else if (kotlin_ && take("`")) {
        const std::string_view name = rest_.substr(0, rest_.find('`'));
        skip(name.size() + 1);
        if (is_word(name)) return name;
    } else {
        skip(1);
        while (is_word_byte(start.front()) && !rest_.empty() && is_word_byte(rest_.front()))
            skip(1);
    }
    return start.substr(0, start.size() - rest_.size());
}

Bytes sanitize_comments(const Bytes& java) {
    const std::string_view text = java.view();
    std::string sanitized(text);
    JvmTokens tokens(text, Classes::java);
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view token = tokens.next();
        const std::size_t start =
            token.empty() ? text.size() : static_cast<std::size_t>(token.data() - text.data());
        while (at < start) {
            const std::size_t length = utf8_length(text.substr(at));
            if (length == 0) sanitized[at] = '?';
            at += std::max<std::size_t>(length, 1);
        }
        at = start + token.size();
    }
    return Bytes(std::move(sanitized));
}

}  // namespace judge::toolchain
