// The mutation operator for types that are too narrow.
#include <map>

#include "verify/strength/mutation/operators.hpp"
#include "verify/strength/mutation/syntax.hpp"

namespace judge::verify {
namespace {

/// From the name of a type to a narrower one.
using NarrowerTypes = std::map<std::string_view, std::string>;

struct WideType {
    std::size_t last;
    std::string narrower;
};

std::optional<WideType> wide_type_at(const Tokens& tokens, std::size_t first,
                                     const NarrowerTypes& known) {
    if (const auto named = known.find(tokens[first].text); named != known.end())
        return WideType{first, named->second};
    Strings words;
    while (tokens[first + words.size()].is({"unsigned", "signed", "long", "int", "double"}))
        words.emplace_back(tokens[first + words.size()].text);
    const std::size_t last = first + words.size() - 1;
    if (has(words, "double")) return WideType{last, has(words, "long") ? "double" : "float"};
    if (!has(words, "long")) return std::nullopt;
    return WideType{last, has(words, "unsigned") ? "unsigned" : "int"};
}

// The new name in `typedef T name;`, `using name = T;` or `#define name T`.
std::size_t alias_of(const Tokens& tokens, std::size_t first, std::size_t last) {
    if (tokens[first - 1].is({"typedef"})) return last + 1;
    if (tokens[first - 3].is({"using"}) && tokens[last + 1].is({";"})) return first - 2;
    const bool is_whole_macro = tokens[first].in_macro && tokens[first - 2].is({"define"}) &&
                                tokens[last + 1].kind == Token::Kind::end;
    return is_whole_macro ? first - 1 : no_token;
}

}  // namespace

void add_narrow_types(const Tokens& tokens, std::vector<TokenChange>& changes) {
    NarrowerTypes known{{"int64_t", "int"},
                        {"uint64_t", "unsigned"},
                        {"__int128", "long long"},
                        {"__int128_t", "long long"},
                        {"__uint128_t", "unsigned long long"}};
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.kind == Token::Kind::number && to_lower(token.text).ends_with("ll") &&
            tokens[index + 1].is({"*", "<<"})) {
            changes.push_back({Mistake::narrow_type, index, index,
                               std::string(token.text.substr(0, token.text.size() - 2))});
        }
        const auto type = wide_type_at(tokens, index, known);
        if (!type || tokens[index - 1].is({"define", "using"})) continue;
        const bool is_qualified = tokens[index - 1].is({"::"}) && tokens[index - 2].is({"std"});
        const std::size_t first = is_qualified ? index - 2 : index;
        const std::size_t alias = alias_of(tokens, first, type->last);
        const bool is_cast = tokens[first - 1].is({"("}) && tokens[type->last + 1].is({")"});
        if (is_cast) {
            changes.push_back(
                {Mistake::narrow_type, first - 1, type->last + 1, "(" + type->narrower + ")"});
        } else {
            changes.push_back({Mistake::narrow_type, first, type->last, type->narrower,
                               std::nullopt, alias != no_token});
        }
        // After `#define int long long`, only the definition says how wide an `int` is.
        if (alias != no_token && !tokens[alias].is({"int", "long", "double"}))
            known[tokens[alias].text] = type->narrower;
        index = alias == type->last + 1 ? alias : type->last;
    }
}

}  // namespace judge::verify
