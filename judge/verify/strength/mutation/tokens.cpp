#include "verify/strength/mutation/tokens.hpp"

#include <algorithm>
#include <utility>

namespace judge::verify {
namespace {

bool is_name_byte(char byte) {
    return is_letter_or_digit(byte) || byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
}

class Lexer {
public:
    Lexer(std::string_view source, Dialect dialect)
        : source_(source), is_python_(dialect == Dialect::python) {
        while (at_ < source_.size()) step();
        add(Token::Kind::end, source_.size());
    }

    std::vector<Token> tokens;
    std::optional<std::size_t> start_of_code;

private:
    bool sees(std::string_view text) const { return source_.substr(at_).starts_with(text); }
    char byte_at(std::size_t offset) const { return offset < source_.size() ? source_[offset] : 0; }
    std::size_t after(std::string_view text, std::size_t from) const {
        const std::size_t found = source_.find(text, from);
        return found == std::string_view::npos ? source_.size() : found + text.size();
    }

    void step() {
        const char byte = source_[at_];
        if (sees("\\\n") || sees("\\\r\n")) {
            at_ = after("\n", at_);
        } else if (byte == '\n') {
            end_line();
        } else if (is_space(byte)) {
            ++at_;
        } else if (sees(is_python_ ? "#" : "//")) {
            skip_comment_line();
        } else if (!is_python_ && sees("/*")) {
            at_ = after("*/", at_ + 2);
        } else if (byte == '#' && !in_directive_) {
            start_directive();
        } else if (byte == '"' || byte == '\'') {
            add(Token::Kind::string, end_of_string(at_));
        } else if (is_digit(byte) || (byte == '.' && is_digit(byte_at(at_ + 1)))) {
            add(Token::Kind::number, end_of_number());
        } else if (is_name_byte(byte)) {
            add_name_or_prefixed_string();
        } else {
            add(Token::Kind::symbol, end_of_symbol());
        }
    }

    void end_line() {
        if (in_macro_ || (is_python_ && open_.empty())) add(Token::Kind::end, at_);
        if (in_macro_) open_ = std::move(open_before_macro_);
        in_macro_ = in_directive_ = false;
        ++at_;
    }

    void skip_comment_line() {
        for (; at_ < source_.size() && source_[at_] != '\n'; ++at_) {
            if (!is_python_ && sees("\\\n")) ++at_;
        }
    }

    void start_directive() {
        const std::size_t start = at_;
        const std::size_t word =
            std::min(source_.find_first_not_of(" \t", at_ + 1), source_.size());
        at_ = word;
        in_directive_ = true;
        if (sees("if") && conditions_++ == 0) outer_condition_ = start;
        if (sees("endif") && conditions_ > 0) --conditions_;
        if (!sees("define")) return;
        in_macro_ = true;
        open_before_macro_ = std::exchange(open_, {});
        add(Token::Kind::end, at_);
    }

    std::size_t end_of_string(std::size_t start) const {
        const std::string triple(3, source_[start]);
        const bool is_long = is_python_ && source_.substr(start).starts_with(triple);
        const std::string_view quote = std::string_view(triple).substr(0, is_long ? 3 : 1);
        for (std::size_t next = start + quote.size(); next < source_.size(); ++next) {
            if (source_.substr(next).starts_with(quote)) return next + quote.size();
            if (source_[next] == '\n' && !is_long) return next;
            if (source_[next] == '\\') ++next;
        }
        return source_.size();
    }

    std::size_t end_of_number() const {
        std::size_t end = at_ + 1;
        for (;; ++end) {
            const char byte = byte_at(end);
            const bool is_exponent_sign =
                (byte == '+' || byte == '-') && to_lower(source_[end - 1]) == 'e' && !sees("0x");
            const bool separates = byte == '\'' && !is_python_ && is_name_byte(byte_at(end + 1));
            if (!is_name_byte(byte) && byte != '.' && !is_exponent_sign && !separates) return end;
        }
    }

    void add_name_or_prefixed_string() {
        std::size_t end = at_;
        while (is_name_byte(byte_at(end))) ++end;
        const std::string_view name = source_.substr(at_, end - at_);
        if (!is_python_ && byte_at(end) == '"' && has({"R", "LR", "uR", "UR", "u8R"}, name)) {
            const std::size_t body = after("(", end);
            const std::string mark(source_.substr(end + 1, body - std::min(body, end + 2)));
            return add(Token::Kind::string, after(")" + mark + "\"", body));
        }
        const bool is_prefix =
            name.size() <= 2 && name.find_first_not_of("rRbBfFuUL8") == name.npos;
        if (is_prefix && (byte_at(end) == '"' || byte_at(end) == '\''))
            return add(Token::Kind::string, end_of_string(end));
        add(Token::Kind::name, end);
    }

    std::size_t end_of_symbol() const {
        static const Strings of_both =
            split_words("<<= >>= ... << >> <= >= == != += -= *= /= %= &= |= ^= ->");
        static const Strings of_c = split_words("<=> :: ++ -- && ||");
        static const Strings of_python = split_words("**= //= ** // :=");
        for (const Strings* symbols : {is_python_ ? &of_python : &of_c, &of_both}) {
            for (const std::string& symbol : *symbols) {
                if (sees(symbol)) return at_ + symbol.size();
            }
        }
        return at_ + 1;
    }

    void add(Token::Kind kind, std::size_t end) {
        Token token{kind, source_.substr(at_, end - at_), at_};
        at_ = end;
        if (in_directive_ && !in_macro_ && kind != Token::Kind::end) return;
        if (!in_directive_ && !start_of_code)
            start_of_code = conditions_ > 0 ? outer_condition_ : token.offset;
        token.in_macro = in_macro_;
        if (token.is({")", "]", "}"}) && !open_.empty()) {
            token.partner = open_.back();
            tokens[open_.back()].partner = tokens.size();
            open_.pop_back();
        }
        if (!open_.empty()) token.parent = open_.back();
        if (token.is({"(", "[", "{"})) open_.push_back(tokens.size());
        tokens.push_back(token);
    }

    std::string_view source_;
    bool is_python_;
    std::size_t at_ = 0;
    bool in_directive_ = false;
    bool in_macro_ = false;
    std::size_t conditions_ = 0;
    std::size_t outer_condition_ = 0;
    std::vector<std::size_t> open_;
    /// A macro's brackets need not be balanced.
    std::vector<std::size_t> open_before_macro_;
};

// Only a compiler knows which names are templates. A `<` is taken for a bracket if a `>` follows
// with nothing between them that a list of types would not hold.
std::size_t end_of_template(const std::vector<Token>& tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t index = open; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        depth += token.is({"<"}) ? 1 : token.is({">"}) ? -1 : token.is({">>"}) ? -2 : 0;
        if (depth <= 0) return index;
        if (token.opens() && !token.is({"{"})) {
            index = token.partner;
        } else if (token.kind == Token::Kind::end ||
                   token.is({";", ")", "]", "{", "}", "&&", "||", "and", "or", "?", ":",
                             "==", "!=", "<=", ">="})) {
            break;
        }
    }
    return no_token;
}

void mark_templates(std::vector<Token>& tokens) {
    for (std::size_t index = 1; index < tokens.size(); ++index) {
        if (!tokens[index].is({"<"}) || tokens[index - 1].kind != Token::Kind::name) continue;
        const std::size_t last = end_of_template(tokens, index);
        if (last == no_token) continue;
        for (; index < last; ++index) tokens[index].in_template = true;
        tokens[last].in_template = true;
    }
}

}  // namespace

bool Token::is(std::initializer_list<std::string_view> texts) const {
    return std::ranges::find(texts, text) != texts.end();
}

Tokens::Tokens(std::string_view source, Dialect dialect) : dialect_(dialect) {
    Lexer lexer(source, dialect);
    tokens_ = std::move(lexer.tokens);
    start_of_code_ = lexer.start_of_code.value_or(0);
    if (dialect == Dialect::c) mark_templates(tokens_);
}

}  // namespace judge::verify
