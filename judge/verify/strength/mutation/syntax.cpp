#include "verify/strength/mutation/syntax.hpp"

namespace judge::verify {
namespace {

bool separates(const Token& token, Logic logic) {
    if (token.in_template) return false;
    if (logic == Logic::ends_it && token.is({"&&", "||", "and", "or"})) return true;
    return token.kind == Token::Kind::end ||
           token.is({",", ";", "?", ":", "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", ":=",
                     "<<=", ">>=", "//=", "**="}) ||
           token.is(
               {"return", "else", "do", "throw", "case", "if", "elif", "while", "for", "yield"});
}

// The `)` of a C `if` or loop, or of a macro such as `rep(i, n)`, which a name directly follows.
bool closes_header(const Tokens& tokens, std::size_t index) {
    const Token& token = tokens[index];
    if (tokens.dialect() != Dialect::c || !token.closes() || !token.is({")"})) return false;
    const Token& before = tokens[token.partner - 1];
    const Token& next = tokens[index + 1];
    if (before.is({"if", "while", "for", "switch"})) return true;
    return before.kind == Token::Kind::name && !before.is({"return", "else", "and", "or"}) &&
           ((next.kind == Token::Kind::name && !next.is({"and", "or"})) || next.is({"++", "--"}));
}

bool opens_function(const Tokens& tokens, std::size_t index) {
    if (!tokens[index].is({"{"})) return false;
    for (std::size_t before = index - 1;; --before) {
        const Token& token = tokens[before];
        if (token.is({")"}) || (token.is({"]"}) && before + 1 == index)) return true;
        const bool may_be_type = token.kind == Token::Kind::name || token.in_template ||
                                 token.is({"->", "::", "&", "*"});
        if (!may_be_type || token.is({"struct", "class", "namespace", "enum"})) return false;
    }
}

}  // namespace

std::size_t end_of_operand(const Tokens& tokens, std::size_t first) {
    std::size_t last = first;
    while (tokens[last].is({"-", "+", "!", "~"})) ++last;
    if (tokens[last].opens()) last = tokens[last].partner;
    while (true) {
        const Token& next = tokens[last + 1];
        if (next.opens() && !next.is({"{"})) {
            last = next.partner;
        } else if (next.is({".", "->", "::", "**"})) {
            last = tokens[last + 2].opens() ? tokens[last + 2].partner : last + 2;
        } else if (next.in_template && !tokens[first].in_template) {
            ++last;
        } else {
            return last;
        }
    }
}

std::size_t start_of_expression(const Tokens& tokens, std::size_t inner, Logic logic) {
    std::size_t first = tokens[inner].closes() ? tokens[inner].partner : inner;
    while (true) {
        const Token& before = tokens[first - 1];
        if (separates(before, logic) || before.is({"(", "[", "{"}) ||
            starts_statement(tokens, first))
            return first;
        first = before.closes() ? before.partner : first - 1;
    }
}

std::size_t end_of_expression(const Tokens& tokens, std::size_t inner, Logic logic) {
    std::size_t last = tokens[inner].opens() ? tokens[inner].partner : inner;
    while (true) {
        const Token& next = tokens[last + 1];
        if (separates(next, logic) || next.is({")", "]", "}"})) return last;
        last = next.opens() ? next.partner : last + 1;
    }
}

bool starts_statement(const Tokens& tokens, std::size_t index) {
    const Token& before = tokens[index - 1];
    const std::size_t parent = tokens[index].parent;
    if (tokens.dialect() == Dialect::python)
        return parent == no_token && (before.kind == Token::Kind::end || before.is({":", ";"}));
    if (parent != no_token && !tokens[parent].is({"{"})) return false;
    return before.kind == Token::Kind::end || before.is({";", "{", "}", "else", "do"}) ||
           closes_header(tokens, index - 1);
}

std::size_t start_of_statement(const Tokens& tokens, std::size_t inner) {
    std::size_t first = inner;
    while (first > 0 && !starts_statement(tokens, first))
        first = tokens[first - 1].closes() ? tokens[first - 1].partner : first - 1;
    return first;
}

bool is_run_time_code(const Tokens& tokens, std::size_t index) {
    const Token& token = tokens[index];
    const std::size_t start = start_of_statement(tokens, index);
    if (token.in_macro || token.in_template || tokens[start + 1].is({"constexpr"}) ||
        tokens[start].is({"constexpr", "static", "case", "using", "typedef"}))
        return false;
    for (std::size_t open = token.parent; open != no_token; open = tokens[open].parent) {
        if (opens_function(tokens, open)) return true;
    }
    return false;
}

bool is_in_assertion(const Tokens& tokens, std::size_t index) {
    return tokens[start_of_statement(tokens, index)].is({"assert", "static_assert"});
}

}  // namespace judge::verify
