// Splits Java or Kotlin into words, literals and single marks, passing over comments.
#pragma once

#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

/// Accepts any bytes. A copy looks ahead.
class JvmTokens {
public:
    JvmTokens(std::string_view text, Classes dialect)
        : rest_(text), kotlin_(dialect == Classes::kotlin) {}

    /// Empty at the end. A literal keeps its quotes.
    std::string_view next();
    std::string_view peek() const { return JvmTokens(*this).next(); }

    static bool is_word(std::string_view token);

private:
    bool take(std::string_view text);
    void skip(std::size_t count);
    void skip_blanks();
    void skip_comment();
    void skip_literal(std::string_view quote);
    void skip_template();

    std::string_view rest_;
    bool kotlin_;
    int template_depth_ = 0;
};

/// Java with each byte that is in a comment and is not UTF-8 turned into `?`, as javac rejects
/// them.
Bytes sanitize_comments(const Bytes& java);

}  // namespace judge::toolchain
