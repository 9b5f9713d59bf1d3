// Cuts a C, C++ or Python source into tokens, far enough to tell code from strings and comments.
#pragma once

#include <initializer_list>

#include "base/text.hpp"

namespace judge::verify {

/// `c` stands for C++ too.
enum class Dialect { c, python };

inline constexpr std::size_t no_token = SIZE_MAX;

struct Token {
    /// An `end` closes a Python statement or a `#define`, or the whole source.
    enum class Kind { name, number, string, symbol, end };

    Kind kind = Kind::end;
    std::string_view text;
    std::size_t offset = 0;
    /// The other bracket of its pair, and the innermost open bracket around it.
    std::size_t partner = no_token;
    std::size_t parent = no_token;
    bool in_macro = false;
    /// It is one of a template's angle brackets, or lies between them.
    bool in_template = false;

    std::size_t end_offset() const { return offset + text.size(); }
    bool is(std::initializer_list<std::string_view> texts) const;
    bool opens() const { return partner != no_token && is({"(", "[", "{"}); }
    bool closes() const { return partner != no_token && !opens(); }
};

/// Points into the source, which must outlive it. Of the directives, only `#define` gives tokens.
class Tokens {
public:
    Tokens(std::string_view source, Dialect dialect);

    /// An index outside the source gives an `end`.
    const Token& operator[](std::size_t index) const {
        return index < tokens_.size() ? tokens_[index] : tokens_.back();
    }
    std::size_t size() const { return tokens_.size() - 1; }
    Dialect dialect() const { return dialect_; }
    /// The last offset at which a declaration would come before all code, and outside any `#if`.
    std::size_t start_of_code() const { return start_of_code_; }

private:
    std::vector<Token> tokens_;
    Dialect dialect_;
    std::size_t start_of_code_ = 0;
};

}  // namespace judge::verify
