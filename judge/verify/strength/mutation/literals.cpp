#include "verify/strength/mutation/literals.hpp"

#include <charconv>
#include <cmath>

namespace judge::verify {
namespace {

// Moves `index` to the last token that it has used.
std::optional<long double> read_power(const Tokens& tokens, std::size_t& index) {
    const auto base = value_of(tokens[index]);
    const bool is_shift = tokens[index + 1].is({"<<"});
    const bool has_stars = tokens[index + 1].is({"*"}) && tokens[index + 2].is({"*"});
    if (!base || (!is_shift && !has_stars && !tokens[index + 1].is({"^"}))) return base;
    const std::size_t last = index + (has_stars ? 3 : 2);
    const auto exponent = value_of(tokens[last]);
    if (!exponent) return base;
    index = last;
    return is_shift ? *base * std::pow(2.0L, *exponent) : std::pow(*base, *exponent);
}

}  // namespace

std::optional<long double> value_of(const Token& token) {
    if (token.kind != Token::Kind::number) return std::nullopt;
    std::string digits = replace_all(replace_all(token.text, "'", ""), "_", "");
    digits.erase(digits.find_last_not_of("lLuU") + 1);
    long double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return value;
}

std::set<long double> numbers_in(std::string_view text) {
    // Limits also stand in strings, such as a pattern's `{1,100}`, and after `#define`.
    std::string bare(text);
    for (std::size_t index = 0; index < bare.size(); ++index) {
        const bool separates_digits = index > 0 && is_digit(bare[index - 1]) && bare[index] == '\'';
        if (!separates_digits && std::string_view("\"'#/").find(bare[index]) != bare.npos)
            bare[index] = ' ';
    }
    const Tokens tokens(bare, Dialect::c);
    std::set<long double> numbers;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const auto number = read_power(tokens, index);
        if (!number) continue;
        numbers.insert(*number);
        std::size_t next = index + 2;
        const auto factor = tokens[index + 1].is({"*"}) ? read_power(tokens, next) : std::nullopt;
        if (factor) numbers.insert(*number * *factor);
    }
    return numbers;
}

}  // namespace judge::verify
