#include "verify/audit/output_mutation.hpp"

#include <algorithm>
#include <cmath>

#include "base/encoding.hpp"

namespace judge::verify {

const MutationKind junk_mutation{"junk", "binary junk"};
const MutationKind changed_token{"changed_token", "the answer with a token changed"};

namespace {

constexpr MutationKind empty{"empty", "an empty output"};
constexpr MutationKind cut_short{"cut_short", "the answer cut short"};
constexpr MutationKind extra_token{"extra_token", "the answer with an extra token at its end"};
constexpr MutationKind huge_number{"huge_number", "a huge number"};
constexpr MutationKind not_a_number{"nan", "nan in place of a number"};

// Fits an int but no array; fits no integer type; and the same below zero.
const Strings huge_numbers{"2000000011", "987654321987654321987654321987654321", "-2000000011"};

OutputMutation junk() {
    using namespace std::string_literals;
    return {&junk_mutation, "\x01\xFF\xFE%s\x7F\0\x9C\x1B[ \xC3\x28#\x08\n\0\0\xF0?\n"s};
}

using Tokens = std::vector<std::string_view>;

Tokens tokens_of(std::string_view text) {
    Tokens tokens;
    for (auto start = std::ranges::find_if_not(text, is_space); start != text.end();) {
        const auto end = std::find_if(start, text.end(), is_space);
        tokens.emplace_back(start, end);
        start = std::find_if_not(end, text.end(), is_space);
    }
    return tokens;
}

Tokens first_middle_and_last(const Tokens& tokens) {
    if (tokens.empty()) return {};
    return {tokens.front(), tokens[tokens.size() / 2], tokens.back()};
}

// A short output is mostly its first line, where each token tends to mean something else.
Tokens tokens_to_change(const Tokens& tokens) {
    constexpr std::size_t leading = 4;
    Tokens chosen(tokens.begin(),
                  tokens.begin() + static_cast<std::ptrdiff_t>(std::min(tokens.size(), leading)));
    std::ranges::copy(first_middle_and_last(tokens), std::back_inserter(chosen));
    return chosen;
}

// The leading digit or letter, so that neither a tolerance nor letter case can excuse it.
std::string changed(std::string_view token) {
    std::string text(token);
    for (char& byte : text) {
        if (!is_letter_or_digit(byte)) continue;
        byte = static_cast<char>(byte == '9' || to_lower(byte) == 'z' ? byte - 1 : byte + 1);
        // The leading digit of 1e-9 or .25 is worth too little.
        const std::optional<double> before = parse_number(token);
        const std::optional<double> after = parse_number(text);
        return before && after && std::abs(*after - *before) < 0.5 ? "2" : text;
    }
    return "x" + text.substr(1);
}

class Mutator {
public:
    explicit Mutator(std::string_view answer) : answer_(answer) {}

    void add(OutputMutation mutation) {
        const bool known = std::ranges::find(mutations_, mutation.output,
                                             &OutputMutation::output) != mutations_.end();
        if (!known && mutation.output != answer_) mutations_.push_back(std::move(mutation));
    }

    void cut_before(std::string_view token) {
        const std::string_view kept = answer_.substr(0, offset_of(token));
        add({&cut_short, std::string(kept.substr(0, kept.find_last_not_of(" \t\n") + 1)) + "\n",
             "it ends before " + place_of(token)});
    }

    void replace(std::string_view token, const std::string& text, const MutationKind& kind) {
        add({&kind, std::string(answer_).replace(offset_of(token), token.size(), text),
             place_of(token) + " became " + quote(text)});
    }

    std::vector<OutputMutation> take() { return std::move(mutations_); }

private:
    static std::string quote(std::string_view token) {
        return "'" + escape_line(shorten(token, 40)) + "'";
    }
    std::size_t offset_of(std::string_view token) const {
        return static_cast<std::size_t>(token.data() - answer_.data());
    }
    std::string place_of(std::string_view token) const {
        return quote(token) + " on line " + std::to_string(line_at(answer_, offset_of(token)));
    }

    std::string_view answer_;
    std::vector<OutputMutation> mutations_;
};

}  // namespace

std::vector<OutputMutation> nonsense() {
    std::vector<OutputMutation> mutations{junk(), {&empty, ""}, {&not_a_number, "nan\n"}};
    for (const std::string& number : huge_numbers)
        mutations.push_back({&huge_number, number + "\n", number});
    return mutations;
}

std::vector<OutputMutation> mutations_of(std::string_view answer) {
    const Tokens tokens = tokens_of(answer);
    Mutator mutator(answer);
    mutator.add(junk());
    mutator.add({&extra_token, std::string(answer) +
                                   (answer.empty() || answer.ends_with('\n') ? "" : "\n") + "7\n"});
    if (tokens.empty()) return mutator.take();

    mutator.add({&empty, ""});
    if (tokens.size() > 1) {
        mutator.cut_before(tokens.back());
        mutator.cut_before(tokens[tokens.size() / 2]);
    }
    for (const std::string_view token : tokens_to_change(tokens))
        mutator.replace(token, changed(token), changed_token);

    Tokens numbers = tokens;
    std::erase_if(numbers, [](std::string_view token) { return !parse_number(token); });
    for (const std::string_view token :
         first_middle_and_last(numbers.empty() ? Tokens{tokens.back()} : numbers)) {
        for (const std::string& number : huge_numbers) mutator.replace(token, number, huge_number);
        mutator.replace(token, "nan", not_a_number);
    }
    return mutator.take();
}

}  // namespace judge::verify
